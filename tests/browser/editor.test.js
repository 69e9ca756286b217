import assert from "node:assert/strict";
import { checkCalls, OK, refused } from "./calls.js";
import { appTest } from "./support.js";

const at = (line, ch) => ({ line, ch });
const textAfter = (call) => `(await editor.${call}, (await editor.getValue()).value)`;

appTest("editor calls act on the real editor, in the order sent", { files: { "A.md": "" } }, async (app) => {
	await app.edit("A.md");
	await checkCalls(app, "editor:*", [
		[textAfter('setValue("one\\r\\ntwo")'), "one\ntwo"],
		[textAfter('setLine(0, "1 $& 😀")'), "1 $& 😀\ntwo"],
		[textAfter('replaceRange("", at(0, 1), at(0, 99))'), "1\ntwo"],
		[textAfter('replaceRange("\\nend", at(99, 0))'), "1\ntwo\nend"],
		["editor.setSelection(at(1, 3), at(1, 1))", OK],
		["editor.getSelection()", { value: "wo" }],
		['Promise.all(["from", "to", "anchor", "head"].map(editor.getCursor))', [at(1, 1), at(1, 3), at(1, 3), at(1, 1)]],
		["editor.setSelections([0, 2].map((line) => ({ anchor: at(line, 0), head: at(line, 1) })), 1)", OK],
		[textAfter('replaceSelection("x")'), "x\ntwo\nxnd"],
		[textAfter("setCursor(at(0, 0))"), "x\ntwo\nxnd"],
		[textAfter('exec("swapLineDown")'), "two\nx\nxnd"],
		[textAfter("undo()"), "x\ntwo\nxnd"],
		[textAfter("redo()"), "two\nx\nxnd"],
		[
			'(editor.setValue(""), [1, 2, 3].map((n) => editor.replaceSelection(`${n}`)), editor.getValue())',
			{ value: "123" },
		],
		["(await editor.blur(), editor.hasFocus())", { value: false }],
		["(await editor.focus(), editor.hasFocus())", { value: true }],
		["editor.getLine(9)", refused("invalid-argument", /getLine/)],
		['editor.setLine(9, "")', refused("invalid-argument", /setLine/)],
		["editor.setSelections([])", refused("invalid-argument", /setSelections/)],
		['editor.replaceRange("", { line: 0 })', refused("invalid-argument", /ch/)],
		["editor.getValue()", { value: "123" }],
	]);
});

appTest("a script's write keeps what is typed but not yet saved", { files: { "A.md": "saved" } }, async (app) => {
	await app.edit("A.md");
	await app.page.keyboard.insertText("typed ");
	await checkCalls(app, "vault:*", [['vault.append("A.md", " added")', OK]]);
	await app.page.evaluate(() => window.app.workspace.activeEditor.editor.replaceRange(" more", { line: 1, ch: 0 }));
	await app.run("vault:*", 'await api.vault.copy("A.md", "B.md");');
	await app.closeNote();
	for (const path of ["A.md", "B.md"]) assert.equal(await app.read(path), "typed saved added more");
});

const LINES = { files: { "A.md": "é 😀\r\ntwo\r\nthree" } };

const undoLastRun = async (app) => app.inCore("undo", await app.inCore("lastRun"), { choice: "ask" });

appTest("edits in a row are one change to undo, with other writes between them", LINES, async (app) => {
	const before = await app.snapshot();
	await app.edit("A.md");
	await checkCalls(
		app,
		["editor:*", "vault:*"],
		[
			['editor.setLine(2, "3")', OK],
			['editor.replaceRange("!", at(0, 4))', OK],
			['editor.setLine(1, "2\\n½")', OK],
			['vault.append("A.md", "\\nadded")', OK],
			['editor.setLine(1, "a")', OK],
			['editor.setLine(2, "b")', OK],
			['fileManager.renameFile("A.md", "B.md")', OK],
			['editor.setLine(3, "c")', OK],
			[textAfter('replaceRange("", at(0, 0), at(0, 2))'), "😀!\na\nb\nc\nadded"],
		],
	);
	assert.deepEqual(await undoLastRun(app), { isDone: true, conflicts: [] });
	assert.deepEqual(await app.snapshot(), before);
});

appTest("an edit is judged with what was typed since the one before it", LINES, async (app) => {
	await app.edit("A.md");
	const asked = app.fail(
		["editor:write", "ui:prompt"],
		`for (const text of ["a", "b"]) await api.editor.setLine(0, text);
		await api.ui.confirm("Go on?");
		await api.editor.setLine(1, "code()");`,
	);
	await app.page.getByText("Go on?", { exact: true }).waitFor();
	await app.page.evaluate(() => window.app.workspace.activeEditor.editor.setLine(0, "```dataviewjs"));
	await app.page.locator(".modal button.mod-cta").click();
	assert.match((await asked).message, /dataviewjs/);
});

appTest("code cannot be put together from edits or appends that are each harmless", LINES, async (app) => {
	const needsWriteCode = refused("missing-permission", /vault:write-code/);
	await app.edit("A.md");
	await checkCalls(
		app,
		["editor:write", "vault:modify"],
		[
			['editor.setLine(0, "`")', OK],
			['editor.setLine(1, "$")', OK],
			['editor.replaceRange("= code()`", at(1, 1))', needsWriteCode],
			['vault.append("A.md", "\\n")', OK],
			['vault.append("A.md", "<")', OK],
			['vault.append("A.md", "% code() %>")', needsWriteCode],
		],
	);
});
