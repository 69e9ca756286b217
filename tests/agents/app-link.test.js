import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createConnection, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { noticed } from "../browser/owner-support.js";
import { appTest, eventually } from "../browser/support.js";
import { addresses, linkedTest, untilLinked, withLinkedApp } from "./app-support.js";
import { assertResult, fails } from "./run-case.js";
import { connect, makeVault, readFiles } from "./support.js";

const files = { "Note.md": "private words" };
const GREETING = `${JSON.stringify({ version: 1, nonce: "00" })}\n`;

/** Each test of the private folder has one of its own. */
let homes = 0;
const alone = () => ({ files, homeName: `home-${++homes}` });

const unload = (app) => app.page.evaluate(() => window.host.unloadPlugin("gatehouse"));

/** Sends `first`, then what `answer` makes of the welcome. Gives the lines that the app wrote before it hung up. */
async function talk(app, first, answer) {
	const socket = createConnection(addresses(app)[0].socket).setEncoding("utf8");
	let heard = "";
	socket.on("data", (text) => (heard += text)).on("error", () => {});
	socket.once("data", (line) => answer && socket.write(answer(JSON.parse(line)))).write(first);
	await new Promise((resolve) => socket.on("close", resolve));
	return heard.split("\n").filter(Boolean).map(JSON.parse);
}

const clientProof = (token, { nonce }) =>
	createHmac("sha256", token)
		.update(JSON.stringify([1, "00", nonce]))
		.digest("hex");

test("two vaults of one name keep apart, also when one is killed and started again", () => {
	const [first, second] = ["first", "second"].map((who) => join(makeVault({ "Notes/who.md": who }), "Notes"));
	const isOpenFor = async (app, agent, content) => {
		await app.edit("who.md");
		assertResult(await agent.call("active", { include_content: true }), { content, error: null });
	};
	return withLinkedApp({ realFolder: first, homeName: "both" }, (app, agent) =>
		withLinkedApp({ realFolder: second, homeName: "both" }, async (otherApp, otherAgent) => {
			const sockets = () => readdirSync(app.gatehouseHome).filter((name) => name.endsWith(".sock"));
			await isOpenFor(app, agent, "first");
			const whileDown = async () => {
				assert.equal(sockets().length, 2);
				await isOpenFor(otherApp, otherAgent, "second");
			};
			await app.restart({ crash: true, whileDown });
			await untilLinked(agent);
			await isOpenFor(app, agent, "first");
			await isOpenFor(otherApp, otherAgent, "second");
			assert.equal(sockets().length, 2);
		}),
	);
});

linkedTest("a vault that is named through a symbolic link finds its app", { files }, async (app) => {
	const link = join(makeVault(), "link");
	symlinkSync(app.vault, link);
	const { call } = await connect(link, [], { GATEHOUSE_HOME: app.gatehouseHome });
	assertResult(await call("status"), { channel: "companion" });
});

linkedTest("a dead socket or a damaged address means that Obsidian is closed", alone(), async (app, { call }) => {
	const strict = await app.addAgent(["--mode", "companion"]);
	async function whileDown() {
		assertResult(await call("status"), { channel: "fs" });
		assertResult(await call("append", { path: "Note.md", content: "!" }));
		assertResult(await call("notice", { message: "x" }), fails("UNREACHABLE"));
		assertResult(await strict.call("read", { path: "Note.md" }), fails("UNREACHABLE"));
		writeFileSync(addresses(app)[0].file, "");
		assertResult(await call("append", { path: "Note.md", content: "?" }));
	}
	await app.restart({ crash: true, whileDown });
	assert.deepEqual(readFiles(app.vault), { "Note.md": "private words!?" });
});

linkedTest("only the owner can reach the token, and it is never sent", alone(), async (app, { call }) => {
	const [{ file, socket, token }] = addresses(app);
	const modes = [app.gatehouseHome, file, socket].map((path) => statSync(path).mode & 0o777);
	assert.deepEqual(modes, [0o700, 0o600, 0o600]);
	assert.match(token, /^[0-9a-f]{64}$/);
	const results = [await call("status"), await call("append", { path: "Note.md", content: "more" })];
	const stored = readdirSync(app.vault, { recursive: true, withFileTypes: true })
		.filter((entry) => entry.isFile())
		.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
	const onDevice = await app.page.evaluate(() => Object.values(window.localStorage));
	assert.match(app.wire.join(""), /obsidian_append/);
	assert.ok(!JSON.stringify([results, stored, onDevice, app.wire.join("")]).includes(token));
});

linkedTest("a client without the token gets a welcome and no more", alone(), async (app, { call }) => {
	await call("append", { path: "Note.md", content: "!" });
	const lines = app.wire.join("").split("\n");
	const at = lines.findIndex((line) => line.includes("obsidian_append"));
	const [greeting, , proof, request] = lines.slice(at - 3);
	for (const [first, prove] of [
		[GREETING, (welcome) => clientProof("a guess", welcome)],
		[GREETING, (welcome) => welcome.proof],
		[GREETING, () => ""],
		[`${greeting}\n`, () => proof],
	]) {
		const heard = await talk(app, first, (welcome) => `${prove(welcome)}\n${request}\n`);
		assert.deepEqual(heard.map(Object.keys), [["version", "nonce", "proof"]]);
	}
	assert.equal(await app.read("Note.md"), "private words!");
	await talk(app, GREETING, (welcome) => `${clientProof(addresses(app)[0].token, welcome)}\n${request}\n`);
	assert.equal(await app.read("Note.md"), "private words!!");
});

linkedTest("a malformed or oversized line ends only its own connection", alone(), async (app, { call }) => {
	const longGreeting = `${JSON.stringify({ version: 1, nonce: "0".repeat(1000) })}\n`;
	for (const first of ["\n", "{\n", "[]\n", Buffer.from([0xff, 0x0a]), "x".repeat(1001), longGreeting]) {
		assert.deepEqual(await talk(app, first), []);
	}
	assert.equal((await talk(app, GREETING, () => "0".repeat(100_000))).length, 1);
	for (const request of ["{", "{}", "[".repeat(100_000)]) {
		const proved = (welcome) => `${clientProof(addresses(app)[0].token, welcome)}\n${request}\n`;
		assert.equal((await talk(app, GREETING, proved))[1].outcome.Err.code, "PROTOCOL_MISMATCH");
	}
	const content = "é😀\n".repeat(300_000);
	assertResult(await call("write", { path: "Large.md", content }));
	assert.ok((await app.read("Large.md")) === content);
});

linkedTest("a server without the token gets a greeting and no more", alone(), async (app, { call }) => {
	const [{ file, ...address }] = addresses(app);
	await unload(app);
	await eventually(() => assert.deepEqual(readdirSync(app.gatehouseHome), []));
	writeFileSync(file, JSON.stringify(address));
	const welcome = (version) => `${JSON.stringify({ version, nonce: "00", proof: "00".repeat(32) })}\n`;
	for (const [answer, code] of [
		[welcome(1), "UNAUTHORIZED"],
		[welcome(2), "PROTOCOL_MISMATCH"],
		["hello\n", "PROTOCOL_MISMATCH"],
		["x".repeat(2000), "UNREACHABLE"],
		["", "TIMEOUT"],
	]) {
		let heard = "";
		const server = createServer((socket) => {
			socket.on("data", (text) => (heard += text)).on("error", () => {});
			socket.write(answer);
		});
		await once(server.listen(address.socket), "listening");
		const result = await call("write", { path: "Note.md", content: "new words" });
		await once(server.close(), "close");
		assertResult(result, fails(code));
		assert.match(heard, /^\{"version":1,"nonce":"[0-9a-f]{64}"\}\n$/);
	}
	assert.deepEqual(readFiles(app.vault), files);
});

linkedTest("unloading removes the socket and the token, and loading makes new ones", alone(), async (app, agent) => {
	const [before] = addresses(app);
	await unload(app);
	await eventually(() => assert.deepEqual(readdirSync(app.gatehouseHome), []));
	assertResult(await agent.call("status"), { channel: "fs" });
	await app.page.evaluate(async () => {
		// Each load is cut short at another point of opening its link.
		for (const delay of [null, 0, 5, 20, 50]) {
			await window.host.loadPlugin("gatehouse");
			await window.app.plugins.getPlugin("gatehouse").services.core.ready();
			if (delay !== null) await new Promise((resolve) => setTimeout(resolve, delay));
			window.host.unloadPlugin("gatehouse");
		}
		await window.host.loadPlugin("gatehouse");
	});
	await eventually(async () => assertResult(await agent.call("run_script", { code: "return 7;" }), { value: 7 }));
	assert.notEqual(addresses(app)[0].token, before.token);
	assert.equal(readdirSync(app.gatehouseHome).length, 2);
	assert.deepEqual(await app.notices(), []);
});

for (const [why, homeName, reason] of [
	["too long for a socket", "long".repeat(25), /GATEHOUSE_HOME/],
	["refused by the disk", "home\0", /null bytes/],
]) {
	appTest(`a private folder that is ${why} gives one notice`, { realFolder: makeVault(), homeName }, async (app) => {
		await noticed(app, reason);
		assert.equal(await app.run([], "return 7;"), 7);
		assertResult({ notices: await app.notices() }, { notices: [/Agents cannot reach this window/] });
	});
}

for (const mobile of [false, true]) {
	appTest(`${mobile ? "a phone" : "a desktop"} starts without a notice`, { mobile }, async (app) => {
		assert.equal(await app.run([], "return 7;"), 7);
		assert.deepEqual(await app.notices(), []);
	});
}
