import assert from "node:assert/strict";
import { hasCount, hasText } from "../browser/owner-support.js";
import { eventually } from "../browser/support.js";
import { linkedTest } from "./app-support.js";
import { assertResult, fails } from "./run-case.js";

const files = { "Shop.md": "pears\nmilk\n", "Other.md": "other" };
const asking = { files, flags: ["--approval", "writes"] };
const EDIT = { path: "Shop.md", old_string: "pears", new_string: "plums" };

const allowButton = (app) => app.dialog.getByRole("button", { name: "Allow" });
const untilArmed = (app) => eventually(async () => assert.ok(await allowButton(app).isEnabled()));

linkedTest("the path and the diff come first, and a refusal changes nothing", asking, async (app, { reply }) => {
	const before = await app.snapshot();
	const answer = reply("edit", EDIT);
	await hasText(app.dialog, /Tester[^]*Change Shop.md/);
	await hasText(app.dialog.locator(".is-removed"), /pears/);
	await hasText(app.dialog.locator(".is-added"), /plums/);
	assert.deepEqual(await app.snapshot(), before);
	await app.click("Reject");
	assertResult(await answer, { isError: true, content: [{ text: /^DENIED: The owner did not allow.*Shop.md/ }] });
	assert.deepEqual(await app.snapshot(), before);
});

linkedTest(
	"a note that changes under the dialog is shown again before it is written",
	asking,
	async (app, { call }) => {
		const result = call("edit", { ...EDIT, replace_all: true });
		await hasText(app.dialog, /plums/);
		await app.write("Shop.md", "pears\nmore pears\n");
		await app.click("Allow");
		await hasText(app.dialog, /more plums/);
		assert.equal(await app.read("Shop.md"), "pears\nmore pears\n");
		await app.click("Allow");
		assertResult(await result, { count: 2 });
		assert.equal(await app.read("Shop.md"), "plums\nmore plums\n");
	},
);

linkedTest("an approved inline edit is dropped if the editor has changed", asking, async (app, { call }) => {
	await app.edit("Shop.md");
	await call("active");
	const result = call("inline_edit", { text: "figs\n" });
	await hasText(app.dialog.locator(".is-added"), /figs/);
	await app.page.evaluate(() => window.app.workspace.activeEditor.editor.setValue("mine"));
	await app.click("Allow");
	assertResult(await result, fails("CONFLICT"));
	assert.equal(await app.editorText(), "mine");
});

linkedTest("by default only deleting and writing code are asked for", { files }, async (app, { call }) => {
	assertResult(await call("edit", EDIT));
	const deleted = call("delete", { path: "Other.md" });
	await hasText(app.dialog, /Delete Other.md.*keeps it for 30 days/);
	await app.click("Allow");
	assertResult(await deleted, { deleted: true });
	const written = call("write", { path: "Code.md", content: "```dataviewjs\nrun\u202e()\n```" });
	await hasText(app.dialog, /Create Code.md[^]*full access[^]*run‹U\+202E›\(\)/);
	await app.click("Reject");
	assertResult(await written, fails("DENIED"));
	assert.deepEqual(Object.keys(await app.snapshot()), ["Shop.md"]);
});

for (const [how, end] of [
	["is cancelled", ({ cancel }) => cancel.abort()],
	["loses its process", ({ agent }) => process.kill(agent.pid)],
]) {
	linkedTest(`the dialog closes when the call ${how}`, asking, async (app, agent) => {
		const cancel = new AbortController();
		const request = { name: "obsidian_edit", arguments: EDIT };
		const refused = assert.rejects(agent.client.callTool(request, { signal: cancel.signal }));
		await hasCount(app.dialog, 1);
		end({ cancel, agent });
		await refused;
		await hasCount(app.dialog, 0);
		assertResult(await (await app.addAgent()).call("append", { path: "Shop.md", content: "jam" }));
		assert.equal(await app.read("Shop.md"), "pears\nmilk\njam");
	});
}

linkedTest("switching the plugin off closes the dialog and ends the call", asking, async (app, { call }) => {
	const result = call("edit", EDIT);
	await hasCount(app.dialog, 1);
	await app.page.evaluate(() => window.host.unloadPlugin("gatehouse"));
	assertResult(await result, fails("UNREACHABLE"));
	await hasCount(app.dialog, 0);
	assertResult(await call("read", { path: "Shop.md", limit: 1 }), { lines: [{ text: "pears" }] });
});

linkedTest("no key that belongs to typing allows, but the shortcut does", asking, async (app, { call }) => {
	await app.edit("Other.md");
	const moves = [[], ["Tab"], ["Tab", "Tab"], ["Tab", "Tab", "Tab"], ["Shift+Tab"], ["Tab", "ArrowRight"]];
	for (const keys of moves.flatMap((move) => ["Enter", "Space"].map((key) => [...move, key]))) {
		const result = call("edit", EDIT);
		await untilArmed(app);
		for (const key of [...keys, "y", "Shift+Y", "Control+y", "Control+Enter", "Escape"])
			await app.page.keyboard.press(key);
		assertResult(await result, fails("DENIED"));
	}
	const result = call("edit", EDIT);
	await untilArmed(app);
	await app.page.keyboard.press("Control+Shift+Y");
	assertResult(await result, { count: 1 });
});

linkedTest("dialogs come one at a time, and a click as one opens is lost", asking, async (app, first) => {
	await app.page.evaluate(() => {
		const clickAtOnce = () => document.querySelector(".gatehouse-review .mod-cta")?.click();
		new MutationObserver(clickAtOnce).observe(document.body, { childList: true });
	});
	const second = await app.addAgent(asking.flags);
	const edited = first.call("edit", EDIT);
	await hasText(app.dialog, /Shop.md/);
	const deleted = second.call("delete", { path: "Other.md" });
	await eventually(() => assert.match(app.wire.join(""), /obsidian_delete/));
	await allowButton(app).click();
	assertResult(await edited, { count: 1 });
	await hasText(app.dialog, /Other.md/);
	await app.click("Reject");
	assertResult(await deleted, fails("DENIED"));
});

const askingItself = { files, flags: [...asking.flags, "--client-approves"] };

linkedTest(
	"a client that asks for itself gets no dialog, and only what it showed",
	askingItself,
	async (app, agent) => {
		const send = async (stage) => {
			const request = { name: "obsidian_edit", arguments: EDIT, _meta: { "gatehouse/stage": stage } };
			return (await agent.client.callTool(request)).structuredContent;
		};
		const outdated = await send("assess");
		assertResult(outdated, { needsApproval: true, action: "Change Shop.md" });
		await app.typeInto("Shop.md", "jam");
		assertResult(await send({ approved: outdated.token }), fails("CONFLICT"));
		assert.equal(await app.read("Shop.md"), "pears\nmilk\njam");
		assertResult(await send({ approved: (await send("assess")).token }), { count: 1 });
		assert.equal(await app.read("Shop.md"), "plums\nmilk\njam");
	},
);

linkedTest("a call that is cancelled while it waits its turn changes nothing", asking, async (app, { call }) => {
	const asked = call("edit", EDIT);
	await hasCount(app.dialog, 1);
	const [other, cancel] = [await app.addAgent(), new AbortController()];
	const request = { name: "obsidian_append", arguments: { path: "Shop.md", content: "cancelled" } };
	const refused = assert.rejects(other.client.callTool(request, { signal: cancel.signal }));
	await eventually(() => assert.match(app.wire.join(""), /obsidian_append/));
	cancel.abort();
	await refused;
	// An agent's changes keep their order, so by this answer it has hung up on the one before.
	assertResult(await other.call("mkdir", { path: "Folder" }));
	await app.click("Allow");
	assertResult(await asked);
	assertResult(await other.call("append", { path: "Shop.md", content: "jam" }));
	assert.equal(await app.read("Shop.md"), "plums\nmilk\njam");
});
