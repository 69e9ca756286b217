// The history is written before each change. On a real disk that leaves the person time to press a key.
import assert from "node:assert/strict";
import { appTest } from "./support.js";

/** In the page: types into the open note as the next journal reaches the disk. */
function typeDuringNextJournal(text) {
	const { disk } = window.host;
	const { editor } = window.app.workspace.activeEditor;
	const listener = disk.on("change", ({ path }) => {
		if (!path?.endsWith(".jsonl")) return;
		disk.offref(listener);
		editor.replaceRange(text, { line: 0, ch: 0 });
	});
}

const undoLatest = async (app) => app.inCore("undo", (await app.inCore("history", 1)).names[0], { choice: "ask" });

for (const [name, call, expected] of [
	["an append", 'api.vault.append("A.md", "!")', "hot tea!"],
	["an edit", 'api.vault.edit("A.md", { find: "tea", replace: "milk" })', "hot milk"],
]) {
	appTest(
		`what is typed just before ${name} outlasts it and its undoing`,
		{ files: { "A.md": "tea" } },
		async (app) => {
			await app.edit("A.md");
			await app.page.evaluate(typeDuringNextJournal, "hot ");
			await app.run("vault:*", `await ${call}`);
			await app.closeNote();
			assert.equal(await app.read("A.md"), expected);
			assert.deepEqual(await undoLatest(app), { isDone: true, conflicts: [] });
			assert.equal(await app.read("A.md"), "hot tea");
		},
	);
}

appTest(
	"what is typed into a linking note just before a move outlasts it and its undoing",
	{ files: { "A.md": "[[B]]", "B.md": "" } },
	async (app) => {
		await app.edit("A.md");
		await app.page.evaluate(typeDuringNextJournal, "hot ");
		await app.run("vault:*", 'await api.fileManager.renameFile("B.md", "C.md")');
		await app.closeNote();
		assert.equal(await app.read("A.md"), "hot [[C]]");
		assert.deepEqual(await undoLatest(app), { isDone: true, conflicts: [] });
		assert.equal(await app.read("A.md"), "hot [[B]]");
	},
);

appTest("a new note that is typed into just as it is being undone stays", {}, async (app) => {
	await app.run("vault:*", 'await api.vault.create("A.md", "tea")');
	await app.edit("A.md");
	await app.page.evaluate(typeDuringNextJournal, "hot ");
	await assert.rejects(undoLatest(app), /changed/);
	await app.closeNote();
	assert.equal(await app.read("A.md"), "hot tea");
});
