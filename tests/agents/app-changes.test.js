import assert from "node:assert/strict";
import { hasText } from "../browser/owner-support.js";
import { eventually } from "../browser/support.js";
import { linkedTest } from "./app-support.js";
import { assertResult, fails } from "./run-case.js";

const files = { "Shop.md": "tea" };

linkedTest("search and read see what is being typed, and a change keeps it", { files }, async (app, { call }) => {
	await app.typeInto("Shop.md", " and milk");
	assert.equal(await app.read("Shop.md"), "tea");
	assertResult(await call("search", { query: "milk" }), { hits: [{ path: "Shop.md", line: "tea and milk" }] });
	await app.typeInto("Shop.md", ", pears");
	assertResult(await call("edit", { path: "Shop.md", old_string: "pears", new_string: "plums" }), { count: 1 });
	await app.typeInto("Shop.md", ", jam");
	assertResult(await call("append", { path: "Shop.md", content: "!" }));
	await eventually(async () => assert.equal(await app.editorText(), "tea and milk, plums, jam!"));
	await app.typeInto("Shop.md", "?");
	assertResult(await call("copy", { source: "Shop.md", target: "Copy.md" }));
	assertResult(await call("read", { path: "Copy.md" }), { lines: [{ text: "tea and milk, plums, jam!?" }] });
});

for (const [tool, input] of [
	["read", { path: "Shop.md" }],
	["active", { include_content: true }],
]) {
	linkedTest(`a whole-note write after ${tool} does not overwrite later typing`, { files }, async (app, { call }) => {
		await app.edit("Shop.md");
		await call(tool, input);
		await app.typeInto("Shop.md", " and milk");
		assertResult(await call("write", { path: "Shop.md", content: "coffee" }), fails("CONFLICT"));
		assert.equal(await app.editorText(), "tea and milk");
		await call(tool, input);
		assertResult(await call("write", { path: "Shop.md", content: "coffee" }));
		assert.equal(await app.read("Shop.md"), "coffee");
	});
}

linkedTest("five appends at once from each of two agents all arrive", {}, async (app, first) => {
	const agents = [first, await app.addAgent()];
	const lines = Array.from({ length: 10 }, (_, number) => `${number}\n`);
	const append = (content, number) => agents[number % 2].call("append", { path: "Log.md", content });
	for (const result of await Promise.all(lines.map(append))) assertResult(result);
	assert.deepEqual((await app.read("Log.md")).split(/^/m).sort(), lines);
});

linkedTest("an agent's change appears in the open history, and is undone there", { files }, async (app, { call }) => {
	const history = app.page.locator(".gatehouse-history");
	await app.command("gatehouse:open-history");
	await hasText(history, /The history is empty/);
	await call("edit", { path: "Shop.md", old_string: "tea", new_string: "coffee" });
	await hasText(history, /The agent Tester: edit Shop.md[^]*Changed Shop.md/);
	await app.click("Undo");
	await hasText(history, /Undone/);
	assertResult(await call("read", { path: "Shop.md" }), { lines: [{ text: "tea" }] });
});

linkedTest("a change made with Obsidian closed is undone in its history", { files }, async (app, { call }) => {
	await app.restart({ whileDown: async () => assertResult(await call("append", { path: "Shop.md", content: "!" })) });
	assert.equal(await app.read("Shop.md"), "tea!");
	await app.command("gatehouse:open-history");
	await app.click("Undo");
	await eventually(async () => assert.equal(await app.read("Shop.md"), "tea"));
});

const linked = { files: { "A.md": "[[B]]", "B.md": "b", "D.md": "d" }, askToUpdateLinks: true };

linkedTest("a move replies while Obsidian still asks about the links", linked, async (app, { call }) => {
	const pending = { path: "C.md", linksPending: true, detail: /has moved.*asking the owner/ };
	assertResult(await call("move", { source: "B.md", target: "C.md" }), pending);
	assert.deepEqual([await app.read("A.md"), await app.read("C.md")], ["[[B]]", "b"]);
	assertResult(await call("move", { source: "D.md", target: "E.md" }), fails("CONFLICT", /still asking/));
	await app.click("Just once");
	await eventually(async () => assert.equal(await app.read("A.md"), "[[C]]"));
	assert.equal(await app.read("D.md"), "d");
	// The links changed after the call, so only the owner may take them back.
	assertResult(await call("undo"), fails("CONFLICT", /A.md/));
	assert.deepEqual([await app.read("A.md"), await app.read("C.md")], ["[[C]]", "b"]);
});
