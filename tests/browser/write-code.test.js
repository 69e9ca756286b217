// Writing a note must not mean running code.
import assert from "node:assert/strict";
import { checkCalls, checkHarmless, file, OK, refused } from "./calls.js";
import { appTest, fence } from "./support.js";

const CODE = fence("app.quit()", "dataviewjs");
const quoted = JSON.stringify;
const binary = (text) => quoted(Buffer.from(text).toString("base64"));
const needsWriteCode = refused("missing-permission", /would gain .*@permission vault:write-code$/);

const files = {
	"Plain.md": "# Plain\ntext\n",
	"Half.md": "```dataview",
	"Has code.md": `intro\n\n${CODE}`,
	"Quoted.md": `~~~~\n${CODE}~~~~\n`,
	"Texts/code.txt": CODE,
	"Lib/tool.js": "1",
	"Linker.md": "[[Plain]]",
};

const GAINS = [
	`vault.create("New.md", ${quoted(CODE)})`,
	'vault.create("New.md", "`$= app.quit()`")',
	'vault.create("New.md", "<%* app.quit() %>")',
	'vault.create("new.JS", "")',
	'vault.create("new.js.", "")',
	`vault.create("New.canvas", ${quoted(quoted({ nodes: [{ type: "text", text: CODE }] }))})`,
	`vault.createBinary("New.md", ${binary(CODE)})`,
	`vault.modify("Plain.md", ${quoted(CODE)})`,
	`vault.modifyBinary("Plain.md", ${binary(CODE)})`,
	'vault.modify("Lib/tool.js", "2")',
	`vault.modify("Quoted.md", ${quoted(CODE)})`,
	'vault.append("Half.md", "js\\napp.quit()\\n```")',
	`vault.appendBinary("Half.md", ${binary("js\napp.quit()\n```")})`,
	'vault.edit("Has code.md", { find: "quit", replace: "reload" })',
	`vault.edit("Plain.md", { heading: "Plain", append: ${quoted(CODE)} })`,
	'frontmatter.patch("Plain.md", { a: "<% app.quit() %>" })',
	'frontmatter.replace("Plain.md", { "excalidraw-onload-script": "app.quit()" })',
	'vault.copy("Has code.md", "New.md")',
	'vault.copy("Texts/code.txt", "New.md")',
	'vault.copy("Lib", "Lib2")',
	'fileManager.renameFile("Texts/code.txt", "New.md")',
	'fileManager.renameFile("Plain.md", "Plain.js")',
	'fileManager.renameFile("Plain.md", "`$= app.quit()`.md")',
];

appTest(
	"no way of writing adds code without vault:write-code, which vault:* does not include",
	{ files },
	async (app) => {
		const rows = GAINS.map((call) => [call, needsWriteCode]);
		await checkHarmless(app, "vault:*", rows);
		await checkHarmless(app, ["vault:*", "vault:write-code Elsewhere/"], rows);

		await checkCalls(app, "vault:*", [
			['vault.append("Plain.md", "<")', OK],
			['vault.append("Plain.md", "% app.quit() %>")', needsWriteCode],
			[
				'Promise.all(["`$", "= 1`"].map((half) => outcome(() => vault.append("Linker.md", half))))',
				[OK, needsWriteCode],
			],
			[`vault.create("New.txt", ${quoted(CODE)})`, file("New.txt")],
			[`vault.create("Safe.md", ${quoted(fence("return 1"))})`, file("Safe.md")],
			['vault.append("Has code.md", "\\nmore")', OK],
			['frontmatter.patch("Has code.md", { done: true })', OK],
			['fileManager.renameFile("Has code.md", "Moved.md")', OK],
			['fileManager.renameFile("Lib", "Tools")', OK],
			['vault.modify("Moved.md", "no code")', OK],
		]);
		await checkCalls(
			app,
			["vault:*", "vault:write-code"],
			[
				[`vault.create("New.md", ${quoted(CODE)})`, file("New.md")],
				['vault.modify("Tools/tool.js", "2")', OK],
				['fileManager.renameFile("New.txt", "Renamed.md")', OK],
			],
		);
	},
);

appTest("no editor call adds code without vault:write-code", { files }, async (app) => {
	await app.edit("Half.md");
	await checkCalls(app, "editor:*", [
		[`editor.setValue(${quoted(CODE)})`, needsWriteCode],
		['editor.setLine(0, "```dataviewjs")', needsWriteCode],
		['editor.replaceRange("js", at(0, 99))', needsWriteCode],
		['(await editor.setCursor(at(0, 11)), editor.replaceSelection("js"))', needsWriteCode],
		["editor.getValue()", { value: "```dataview" }],
		['editor.setValue("<x% app.quit() %>")', OK],
		['editor.replaceRange("", at(0, 1), at(0, 2))', needsWriteCode],
		['editor.setValue("`x$= app.quit()`")', OK],
		['(await editor.setSelection(at(0, 1), at(0, 2)), editor.exec("newlineAndIndent"))', needsWriteCode],
	]);
	await app.edit("Quoted.md");
	await checkCalls(app, "editor:*", [['editor.exec("deleteLine")', needsWriteCode]]);
	await checkCalls(app, ["editor:*", "vault:write-code"], [['editor.exec("deleteLine")', OK]]);
	await app.closeNote();
	assert.equal(await app.read("Quoted.md"), `${CODE}~~~~\n`);
});

appTest("the editor's undo brings back no code that the owner took out", { files: { "Had.md": CODE } }, async (app) => {
	await app.edit("Had.md");
	await app.page.evaluate(() => window.app.workspace.activeEditor.editor.setValue("gone"));
	await checkCalls(app, "editor:*", [
		["editor.undo()", needsWriteCode],
		["editor.getValue()", { value: "gone" }],
	]);
});
