import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection } from "../../dsh-bundle/src/connection.js";

/** It leaves tool calls unanswered, and on request dies, or lists all that it has been sent. */
const SERVER = `
	const seen = [];
	require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
		const { id, method, params } = JSON.parse(line);
		seen.push({ id, method, params });
		if (method === "die") process.exit(101);
		if (method === "initialize" || method === "seen") console.log(JSON.stringify({ id, result: seen }));
	});
`;

function connect(t) {
	const connection = new Connection({ program: process.execPath, args: ["--eval", SERVER] });
	t.after(() => connection.close());
	return connection;
}

test("the server is told of a cancelled call, and of no other", async (t) => {
	const [connection, controller] = [connect(t), new AbortController()];
	const waiting = connection.request("tools/call", {}, controller.signal);
	const { id } = (await connection.request("seen", {}, t.signal)).find(({ method }) => method === "tools/call");
	controller.abort();
	await assert.rejects(waiting, { code: "ABORTED" });
	const cancellations = (await connection.request("seen", {}, t.signal)).filter(({ method }) => /cancel/.test(method));
	assert.deepEqual(cancellations, [{ method: "notifications/cancelled", params: { requestId: id } }]);
});

test("a call that is under way when the server dies fails, and says that it may have taken place", async (t) => {
	const connection = connect(t);
	const message = /^UNREACHABLE: .*exit code 101.*look whether it did/;
	await assert.rejects(connection.request("die", {}, t.signal), { message });
	assert(connection.hasEnded);
});
