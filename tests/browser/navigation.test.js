// What the calls that move around in the app bring about.
import assert from "node:assert/strict";
import { appTest, eventually } from "./support.js";

const LINES = 1000;
const files = { "A.md": "", "B.md": "", "Long.md": "A line\n\n".repeat(LINES / 2) };

const shownTab = (app) => app.page.locator(".workspace-tab-header.is-active span").textContent();
const activePath = (app) => app.page.evaluate(() => window.app.workspace.getActiveFile().path);

appTest("a link opens in a new tab, and an earlier tab is revealed and made active", { files }, async (app) => {
	const navigate = (call) => app.run(["workspace:read", "workspace:navigate"], `await api.workspace.${call};`);
	const first = '(await api.workspace.getLeavesOfType("markdown")).leaves[0].id';
	await app.edit("A.md");

	await navigate('openLinkText("B", "A.md", { newLeaf: "tab" })');
	assert.deepEqual([await shownTab(app), await activePath(app)], ["B", "B.md"]);
	await navigate(`revealLeaf(${first})`);
	assert.deepEqual([await shownTab(app), await activePath(app)], ["A", "B.md"]);
	await navigate(`setActiveLeaf(${first})`);
	assert.deepEqual([await shownTab(app), await activePath(app)], ["A", "A.md"]);
});

appTest("the editor scrolls to a height, and to a range", { files }, async (app) => {
	const top = () => app.page.evaluate(() => window.app.workspace.activeEditor.editor.getScrollInfo().top);
	await app.edit("Long.md");

	await app.run("editor:write", "await api.editor.scrollTo(null, 300);");
	await eventually(async () => assert.ok(Math.abs((await top()) - 300) < 50));
	const end = JSON.stringify({ line: LINES - 1, ch: 0 });
	await app.run("editor:write", `await api.editor.scrollIntoView({ from: ${end}, to: ${end} });`);
	await eventually(async () => assert.ok((await top()) > 10 * LINES));
});
