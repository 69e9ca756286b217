import assert from "node:assert/strict";
import { hasText, noticed } from "../browser/owner-support.js";
import { eventually } from "../browser/support.js";
import { linkedTest } from "./app-support.js";
import { assertResult, fails, revision } from "./run-case.js";

const NOTE = "😀 tea\nand milk\n";
const files = { "Note.md": NOTE, "Other.md": "other", "Diary/Secret.md": "secret" };

linkedTest("status names the app, and offers every tool", { files }, async (app, { call, client }) => {
	const capabilities = (await client.listTools()).tools.map(({ name }) => name);
	assertResult(await call("status"), { companion: true, obsidianVersion: "1.13.7", protocolVersion: 1, capabilities });
	assert.deepEqual(await app.notices(), []);
});

linkedTest("active gives the note, and its cursor or its selection", { files }, async (app, { call }) => {
	assertResult(await call("active"), { active: false, path: null, channel: "companion", error: /No note/ });
	await app.typeInto("Note.md", "typed");
	const [text, open] = [`${NOTE}typed`, { active: true, path: "Note.md", mode: "source", error: null }];
	await app.select(11);
	const cursor = { line: 2, ch: 4, offset: 11 };
	assertResult(await call("active"), { ...open, cursor, selection: null, content: null, revision: revision(text) });
	await app.select(6, 3);
	const selection = { from: 3, to: 6, text: "tea" };
	assertResult(await call("active", { include_content: true }), { ...open, cursor: null, selection, content: text });
});

linkedTest("the reading view has text but nothing to edit", { files }, async (app, { call }) => {
	await app.edit("Note.md");
	await app.show("Other.md");
	assertResult(await call("active", { include_content: true }), {
		...{ path: "Other.md", mode: "preview", content: "other", cursor: null, selection: null, error: null },
		openTabs: ["Note.md", "Other.md"],
	});
	assertResult(await call("inline_edit", { text: "x", from: 0 }), fails("NOT_FOUND"));
});

for (const [how, options] of [
	["the settings hide", { data: { hiddenFolders: ["Diary"] } }],
	["--hide names", { flags: ["--hide", "Diary"] }],
]) {
	linkedTest(`the editor tools show nothing of a folder that ${how}`, { files, ...options }, async (app, { call }) => {
		await app.show("Other.md");
		await app.edit("Diary/Secret.md");
		await app.select(0, 6);
		const active = await call("active", { include_content: true });
		assertResult(active, { active: false, mode: "other", revision: null, openTabs: ["Other.md"], error: /No note/ });
		const path = "Diary/Secret.md";
		for (const expected_text of ["secret", "a guess"]) {
			assertResult(await call("inline_edit", { text: "x", path, from: 0, to: 6, expected_text }), fails("NOT_FOUND"));
		}
		assert.doesNotMatch(JSON.stringify(active), /secret|diary/i);
		assertResult(await call("open", { path }), fails("NOT_FOUND"));
		assert.equal(await app.editorText(), "secret");
	});
}

linkedTest("inline_edit changes what active reported, wherever the cursor is now", { files }, async (app, { call }) => {
	await app.edit("Note.md");
	await app.select(3, 6);
	assertResult(await call("inline_edit", { text: "x" }), fails("INVALID_ARGUMENT", /obsidian_active/));
	await call("active");
	await app.select(11, 15);
	const edited = "😀 $& a\nb\nand milk\n";
	const result = { ok: true, path: "Note.md", from: 3, to: 6, replacedLength: 3, revision: revision(edited) };
	assertResult(await call("inline_edit", { text: "$& a\r\nb" }), result);
	assert.equal(await app.editorText(), edited);
	assertResult(await call("inline_edit", { text: "again" }), fails("INVALID_ARGUMENT"));

	assertResult(await call("active"), { cursor: { line: 2, ch: 1, offset: 9 }, error: null });
	assertResult(await call("inline_edit", { text: "!" }), { from: 9, to: 9 });
	assert.equal(await app.editorText(), "😀 $& a\nb!\nand milk\n");
	for (let count = 0; count < 2; count++) assertResult(await call("undo"), { undone: true });
	await eventually(async () => assert.equal(await app.editorText(), NOTE));
});

linkedTest("inline_edit refuses when the note is not as the agent saw it", { files }, async (app, { call }) => {
	await app.edit("Note.md");
	await call("active");
	await app.typeInto("Note.md", "x");
	assertResult(await call("inline_edit", { text: "y" }), fails("CONFLICT"));
	await call("active");
	for (const [input, code] of [
		[{ from: 3, to: 6, expected_text: "tee" }, "CONFLICT"],
		[{ from: 1, to: 6 }, "INVALID_ARGUMENT"],
		[{ from: 6, to: 3 }, "INVALID_ARGUMENT"],
		[{ from: 99 }, "INVALID_ARGUMENT"],
	]) {
		assertResult(await call("inline_edit", { text: "y", ...input }), fails(code));
	}
	await app.edit("Other.md");
	assertResult(await call("inline_edit", { text: "y" }), fails("CONFLICT", /no longer the open note/));
	assert.deepEqual([await app.read("Note.md"), await app.editorText()], [`${NOTE}x`, "other"]);
});

linkedTest("inline_edit keeps to --write-in", { files, flags: ["--write-in", "Diary"] }, async (app, { call }) => {
	await app.edit("Note.md");
	await call("active");
	assertResult(await call("inline_edit", { text: "y" }), fails("PROTECTED_PATH"));
	assert.equal(await app.editorText(), NOTE);
});

linkedTest("open uses the current tab and goes to the line", { files }, async (app, { call }) => {
	await app.edit("Other.md");
	assertResult(await call("open", { path: "Note.md", line: 2 }), { opened: true, path: "Note.md" });
	assertResult(await call("active"), { openTabs: ["Note.md"], cursor: { line: 2, ch: 0, offset: 7 }, error: null });
	assertResult(await call("open", { path: "Missing.md" }), fails("NOT_FOUND"));
	assert.equal(await app.read("Missing.md"), null);
});

linkedTest("notice shows plain text", { files }, async (app, { call }) => {
	assertResult(await call("notice", { message: "<b>Tea</b>\nis ready" }), { shown: true });
	await noticed(app, /<b>Tea<\/b> is ready/);
	assertResult(await call("notice", { message: " " }), fails("INVALID_ARGUMENT"));
});

const addCommands = (app) =>
	app.page.evaluate(() => {
		window.ran = [];
		const { commands } = window.app;
		for (const name of ["Stir", "brew"]) {
			commands.addCommand({ id: `tea:${name.toLowerCase()}`, name, callback: () => window.ran.push(name) });
		}
		commands.addCommand({ id: "tea:pour", name: "Pour", checkCallback: () => false });
	});
const commandsRun = (app) => app.page.evaluate(() => window.ran);

linkedTest("commands_list sorts, filters and marks a cut", {}, async (app, { call }) => {
	await addCommands(app);
	const commands = [{ id: "tea:brew", name: "brew" }, { id: "tea:pour" }];
	assertResult(await call("commands_list", { query: "TEA:", limit: 2 }), { commands, truncated: true });
	assertResult(await call("commands_list", { query: "stir" }), { commands: [{ name: "Stir" }], truncated: false });
});

linkedTest(
	"a command is asked for even under --approval none",
	{ flags: ["--approval", "none"] },
	async (app, agent) => {
		await addCommands(app);
		for (const [button, expected, ran] of [
			["Reject", fails("DENIED"), []],
			["Allow", { executed: true, id: "tea:stir" }, ["Stir"]],
		]) {
			const result = agent.call("command", { id: "tea:stir" });
			await hasText(app.dialog, /"Stir" \(tea:stir\)/);
			await app.click(button);
			assertResult(await result, expected);
			assert.deepEqual(await commandsRun(app), ran);
		}
		assertResult(await agent.call("command", { id: "tea:none" }), fails("NOT_FOUND"));
	},
);

linkedTest("the command policy refuses, or hands a listed command on to the approval mode", {}, async (app) => {
	await addCommands(app);
	const run = async (flags, id) => (await app.addAgent(flags)).call("command", { id });
	const listed = ["--commands", "allowlist", "--allow-command", "tea:brew", "--allow-command", "tea:pour"];
	const unasked = [...listed, "--approval", "none"];
	assertResult(await run(["--commands", "deny"], "tea:brew"), fails("DENIED"));
	assertResult(await run([...unasked, "--read-only"], "tea:brew"), fails("DENIED"));
	assertResult(await run(unasked, "tea:stir"), fails("DENIED", /--allow-command/));
	assertResult(await run(unasked, "tea:pour"), fails("INTERNAL"));
	const asked = run([...listed, "--approval", "writes"], "tea:brew");
	await app.click("Reject");
	assertResult(await asked, fails("DENIED"));
	assert.deepEqual(await commandsRun(app), []);
	assertResult(await run(unasked, "tea:brew"), { executed: true });
	assert.deepEqual(await commandsRun(app), ["brew"]);
});
