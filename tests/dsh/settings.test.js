import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "./harness/until.js";
import { allow, call, isRunning, toolsIn, useBundle } from "./support.js";

const bench = useBundle({ vaultPath: "/no/such/vault" });

test("DSH starts although the vault is missing, and the tools say so", async () => {
	const { results } = await bench.turn([call("status"), call("list")]);
	assert.equal(JSON.parse(results[0].text).configured, false);
	assert.match(results[1].text, /NOT_CONFIGURED: .*cannot be opened/);
});

const BAD_CONFIGS = [
	[{ program: "/no/such/program" }, /cannot be started \(ENOENT\)/],
	[{ program: "echo" }, /not the gatehouse program/],
	[{ vaultPath: "Notes" }, /vaultPath must be an absolute path/],
	[{ vaultPath: null }, /vaultPath is not set/],
	[{ protectedPath: ["Private"] }, /There is no setting protectedPath\./],
	[{ protectedPaths: "Private", triggerKeywords: 7 }, /protectedPaths must be a list of strings\. triggerKeywords/],
	[{ approvalMode: "sometimes" }, /invalid value 'sometimes'.*possible values: none, dangerous, writes, all/],
	[{ commandPolicy: "allowlist" }, /required.*--allow-command/],
];

test("a bad setting is explained by obsidian_status, and stops the other tools", async () => {
	for (const [config, explanation] of BAD_CONFIGS) {
		const chat = await bench.reconfigure(config, (status) => explanation.test(status.detail));
		const [{ text }] = (await chat.say("Go on.", [call("list")])).results;
		assert.match(text, /^Error: NOT_CONFIGURED: /);
		assert.match(text, explanation);
	}
});

test("a change of settings reaches a live agent, which keeps its tools", async () => {
	const chat = await bench.reconfigure({}, (status) => status.configured);
	const core = bench.startedCores().at(-1);
	await bench.reconfigure({ readOnly: true, mode: "fs" }, (status) => status.mode === "fs");
	const { results } = await chat.say("Go on.", [call("write", { path: "New.md", content: "" }), call("active")]);
	assert.match(results[0].text, /DENIED: .*read-only access/);
	assert.match(results[1].text, /UNSUPPORTED/);
	await until("the old core to end", () => !isRunning(core));
});

test("obsidian_status explains that companion mode is waiting for the app", async () => {
	const chat = await bench.reconfigure({ mode: "companion" }, (status) => status.mode === "companion");
	const { results } = await chat.say("Go on.", [call("status"), call("list")]);
	assert.match(JSON.parse(results[0].text).detail, /Obsidian is not running/);
	assert.match(results[1].text, /UNREACHABLE/);
});

test("the limits and folders reach the core", async () => {
	const config = {
		protectedPaths: [".obsidian", ".trash", "Private"],
		writeIn: ["Inbox"],
		maxTextBytes: 1024,
		maxAttachmentBytes: 2048,
		attachmentFolder: "Inbox/Files",
		approvalMode: "none",
	};
	bench.write("Private/Diary.md", "Secret");
	bench.write("Small.pdf", "%PDF");
	bench.write("Large.pdf", "x".repeat(2049));
	const chat = await bench.reconfigure(config, (status) => status.configured && status.mode === "auto");
	const cases = [
		[call("read", { path: "Private/Diary.md" }), /^Error: NOT_FOUND/],
		[call("write", { path: "Elsewhere.md", content: "" }), /^Error: PROTECTED_PATH/],
		[call("write", { path: "Inbox/Long.md", content: "x".repeat(1025) }), /^Error: TOO_LARGE/],
		[call("attachment_add", { source_path: "Large.pdf" }), /^Error: TOO_LARGE/],
		[call("attachment_add", { source_path: "Small.pdf" }), /"path":"Inbox\/Files\/Small\.pdf"/],
		[call("delete", { path: "Inbox/Files/Small.pdf" }), /"deleted":true/],
		[call("write", { path: "Inbox/Huge.md", content: "x".repeat(1_100_000) }), /^Error: TOO_LARGE/],
	];
	const { results, asks } = await chat.say(
		"Go on.",
		cases.map(([step]) => step),
	);
	cases.forEach(([, expected], index) => assert.match(results[index].text, expected));
	assert.deepEqual(asks, []);
});

test("with no vaultPath, a session that runs in a vault works on that one", async () => {
	await bench.reconfigure({ vaultPath: null, approvalMode: "all" }, (status) => /not set/.test(status.detail));
	bench.write("Here.md", "Found");
	const chat = await bench.chat({ cwd: bench.vault });
	const { asks, results } = await chat.say("In Obsidian:", [call("read", { path: "Here.md" })], { onAsk: allow });
	assert.match(results[0].text, /^1\tFound$/m);
	assert.deepEqual(asks, ['Use obsidian_read with {"path":"Here.md"}.'], "approvalMode all asks before reading too");
});

async function firstRequest(text) {
	return (await (await bench.chat()).say(text)).requests[0];
}

const hasTools = async (text) => toolsIn(await firstRequest(text)).includes("obsidian_read");

test("triggerKeywords replace the defaults", async () => {
	await bench.reconfigure({ triggerKeywords: ["zettel"] }, (status) => status.configured);
	assert.deepEqual([await hasTools("A new Zettel"), await hasTools("Obsidian")], [true, false]);
});

test("without autoActivate and announceToAgent, only obsidian_enable is left", async () => {
	const config = { autoActivate: false, announceToAgent: false, mode: "fs" };
	await bench.reconfigure(config, (status) => status.mode === "fs");
	const request = await firstRequest("Obsidian");
	assert.deepEqual(toolsIn(request), ["obsidian_enable"]);
	assert.doesNotMatch(JSON.stringify(request), /Obsidian vault, with undo/);
});

test("enabled: false takes every tool away, from live agents too", async () => {
	const chat = await bench.chat();
	await chat.say("Get ready.", [call("enable")]);
	bench.configure({ enabled: false });
	await until("the tools to go", async () => toolsIn((await chat.say("Obsidian")).requests[0]).length === 0);
	assert.doesNotMatch(JSON.stringify(await firstRequest("Hello")), /obsidian/i);
});
