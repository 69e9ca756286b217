import assert from "node:assert/strict";
import { once } from "node:events";
import { watch } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertResult } from "./run-case.js";
import { connect, gatehouse, makeVault, readFiles } from "./support.js";

const MOST_ROUNDS = 30;

const numbers = (count) => Array.from({ length: count }, (_, index) => index);

test("appends sent without waiting arrive in order", async () => {
	const vault = makeVault();
	const { call } = await connect(vault);
	await Promise.all([1, 2, 3, 4, 5].map((line) => call("append", { path: "Log.md", content: `${line}\n` })));
	assert.deepEqual(readFiles(vault), { "Log.md": "1\n2\n3\n4\n5\n" });
});

test("two processes that append to one note lose nothing", async () => {
	const vault = makeVault();
	const servers = [await connect(vault), await connect(vault)];
	const append = (line) => servers[line % 2].call("append", { path: "Log.md", content: `${line}\n` });
	for (const result of await Promise.all(numbers(100).map(append))) assertResult(result);
	const lines = readFiles(vault)["Log.md"].trim().split("\n").map(Number);
	assert.deepEqual(
		lines.toSorted((a, b) => a - b),
		numbers(100),
	);
});

/** Kills the server when it has touched the folder so often, and waits until it is gone. */
async function killDuring(vault, folder, touches, tool, input) {
	const { call, pid } = await connect(vault, ["--approval", "none"]);
	const watcher = watch(join(vault, folder));
	const ended = call(tool, input).catch(() => "killed");
	let seen = 0;
	watcher.on("change", () => ++seen === touches && watcher.emit("enough"));
	await Promise.race([once(watcher, "enough"), ended]);
	process.kill(pid, "SIGKILL");
	watcher.close();
	return (await ended) === "killed";
}

const notes = (text) => Object.fromEntries(numbers(60).map((index) => [`F/${index}.md`, `${text} ${index}`]));
const KILLED = [
	{
		call: ["write", { path: "F/a.md", content: "new ".repeat(1e6) }],
		before: { "F/a.md": "old ".repeat(1e6) },
		after: { "F/a.md": "new ".repeat(1e6) },
		touches: [1, 2, 3],
	},
	{
		call: ["move", { source: "B.md", target: "C.md" }],
		before: { "B.md": "b", ...notes("[[B]]") },
		after: { "C.md": "b", ...notes("[[C]]") },
		touches: [1, 7, 30, 100],
	},
	{ call: ["delete", { path: "F" }], before: notes("a"), after: {}, touches: [1, 20] },
];

for (const { call, before, after, touches } of KILLED) {
	test(`killing the process during a ${call[0]} leaves each note whole, and undo takes it back`, async () => {
		let cutsShort = 0;
		// On a busy machine a kill can come after the call has ended, so the earliest one is tried again.
		for (let round = 0; round < touches.length || (cutsShort === 0 && round < MOST_ROUNDS); round++) {
			const count = touches[round] ?? touches[0];
			const vault = makeVault(before);
			if (await killDuring(vault, "F", count, ...call)) cutsShort++;
			for (const [path, text] of Object.entries(readFiles(vault))) {
				assert.ok(text === before[path] || text === after[path], `${path} is neither old nor new`);
			}
			assertResult(gatehouse(["undo", "--vault", vault]), { status: 0, stderr: "" });
			assert.deepEqual(readFiles(vault), before);
			assertResult(await (await connect(vault)).call("write", { path: "F/next.md", content: "" }));
		}
		assert.ok(cutsShort > 0, "Each call had ended before its kill.");
	});
}
