// Clicks through the example vault.
import assert from "node:assert/strict";
import { files } from "./example-vault.js";
import { appTest, eventually } from "./support.js";

const texts = (app, selector, index = 0) => app.block(index).locator(selector).allTextContents();
const showsAll = (app, selector, expected, index = 0) =>
	eventually(async () => assert.deepEqual(await texts(app, selector, index), expected));

async function openAndAllow(app, note) {
	await app.show(`${note}.md`);
	await app.approve();
}

const asOnWindows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

for (const [saved, save] of Object.entries({ "as they are": String, "with CRLF and a BOM": asOnWindows })) {
	const vault = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]));
	const example = (name, body) => appTest(`${name}, on files ${saved}`, { files: vault }, body);

	example("the welcome note counts the books, and links to each example", async (app) => {
		await openAndAllow(app, "Welcome");
		await app.shows("There are 5 notes in Books.");
		const view = app.page.locator(".markdown-reading-view");
		await eventually(async () => assert.equal(await view.locator(".gatehouse-inline").textContent(), "2"));
		const linked = (await view.locator("a.internal-link").allTextContents()).map((name) => `${name}.md`);
		const atTop = Object.keys(files).filter((path) => !path.includes("/"));
		assert.deepEqual([...linked, "Welcome.md"].sort(), atTop.sort());
	});

	example("the reading list is sorted by rating, and follows a change", async (app) => {
		await openAndAllow(app, "Reading list");
		await showsAll(app, "td:first-child a", ["Frankenstein", "Emma", "The Time Machine", "Middlemarch", "Moby-Dick"]);
		await showsAll(app, "tbody tr:nth-child(2) td", ["Emma", "Jane Austen", "read", "★★★★☆"]);
		await app.write("Books/Emma.md", vault["Books/Emma.md"].replace("rating: 4", "rating: 1"));
		await showsAll(app, "tbody tr:nth-child(3) td", ["Emma", "Jane Austen", "read", "★☆☆☆☆"]);
	});

	example("a ticked task changes in its project and leaves the list", async (app) => {
		await openAndAllow(app, "Open tasks");
		await showsAll(app, ".gatehouse-view-title", ["Bicycle", "Garden"]);
		await app.shows(/Replace the brake pads.*Fit the lights.*Build a second bed.*Turn the Compost/s);
		await app.block().getByRole("checkbox").first().click();
		await app.shows(/^Bicycle\s*Fit the lights/);
		const ticked = vault["Projects/Bicycle.md"].replace("[ ] Replace", "[x] Replace");
		assert.equal(await app.read("Projects/Bicycle.md"), ticked);
	});

	example("the heat map has a square for each walk", async (app) => {
		await openAndAllow(app, "Habit heat map");
		await showsAll(app, 'rect[data-level="4"]', ["2026-10-18: 12", "2026-11-01: 10", "2026-11-22: 11"]);
		assert.equal((await texts(app, 'rect[data-level]:not([data-level="0"])')).length, 14);
	});

	example("orphans and broken links go as they are mended", async (app) => {
		await openAndAllow(app, "Orphans and broken links");
		await showsAll(app, "li", ["Rain barrel"]);
		await showsAll(app, "td", ["Compost", "Worm bin", "Seed saving", "Kitchen shelf"]);
		await app.write("Ideas/Worm bin.md", "Next to the [[Rain barrel]].");
		await showsAll(app, "li", []);
		await showsAll(app, "td", ["Seed saving", "Kitchen shelf"]);
	});

	example("a meeting note is made from the answer, and none from no answer", async (app) => {
		const before = await app.snapshot();
		await openAndAllow(app, "New meeting note");
		await app.click("Run");
		await app.click("Cancel", app.page.locator(".gatehouse-question"));
		await app.shows("No note was made.");
		assert.deepEqual(await app.snapshot(), before);

		await app.click("Run again");
		await app.page.getByLabel("What is the meeting about?").fill("Budget: Q1/Q2");
		await app.click("OK");
		const activePath = () => app.page.evaluate(() => window.app.workspace.getActiveFile()?.path);
		await eventually(async () => assert.match(await activePath(), /^Meetings\/\d{4}-\d\d-\d\d budget-q1-q2\.md$/));
		assert.equal(await app.read(await activePath()), "# Budget: Q1/Q2\n\n## Agenda\n\n## Decisions\n");
	});

	example("a property is renamed across the vault, and undone", async (app) => {
		const before = await app.snapshot();
		const values = ["matchmaking", "science", "whaling", "soil"];
		await app.show("Rename a property.md");
		await app.approve(1);
		await showsAll(app, "td:nth-child(2)", values, 1);
		await app.approve(0);
		await app.click("Run");
		await app.shows("Notes changed: 4");
		await showsAll(app, "td:nth-child(3)", values, 1);
		for (const [path, text] of Object.entries(vault))
			assert.equal(await app.read(path), text.replace(/^topic:/m, "subject:"));

		await app.click("Undo");
		await showsAll(app, "td:nth-child(2)", values, 1);
		assert.deepEqual(await app.snapshot(), before);
	});
}
