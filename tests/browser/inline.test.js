import assert from "node:assert/strict";
import { appTest, eventually } from "./support.js";

const NOTE = [
	"---\nmood: calm\n---",
	'Sum `safe-js: 1 + 2`, text ``safe-js: `<b>${"x"}</b>` ``, link `safe-js: link("Other")`, slip `safe-js: nope`.',
	"Not `js: 1` and not `safe-js:`.",
	"```\n`safe-js: 4`\n```",
	"Mood `safe-js: (await api.note.read()).frontmatter.mood`.",
].join("\n\n");
const files = { "Note.md": NOTE, "Other.md": "" };

for (const [view, open, root] of [
	["the reading view", "show", ".markdown-reading-view"],
	["Live Preview", "edit", ".cm-content"],
]) {
	appTest(`inline expressions show in ${view}, and stay current`, { files }, async (app) => {
		const values = app.page.locator(`${root} .gatehouse-inline`);
		const showing = (mood) =>
			eventually(async () => {
				assert.deepEqual(await values.allTextContents(), [
					"3",
					"<b>x</b>",
					"Other",
					"ReferenceError: nope is not defined",
					mood,
				]);
			});
		await app[open]("Note.md");
		await showing("Review");
		assert.equal(await values.locator("a.internal-link").getAttribute("data-href"), "Other");
		await app.click("Review");
		await app.click("Allow");
		await showing("calm");
		await app.write("Note.md", NOTE.replace("calm", "glad"));
		await showing("glad");
	});
}

appTest(
	"the cursor brings an expression's source back",
	{ files: { "Note.md": "Top\n\n`safe-js: 6 * 7`" } },
	async (app) => {
		const editor = app.page.locator(".cm-content");
		await app.edit("Note.md");
		await editor.getByText("42").click();
		await eventually(async () => assert.match(await editor.innerText(), /`safe-js: 6 \* 7`/));
	},
);
