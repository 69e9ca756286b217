import assert from "node:assert/strict";
import { DAY, dialog, hasCount, hasText, listFolder, noticed, openSettings } from "./owner-support.js";
import { appTest, eventually } from "./support.js";

const files = { "Shop.md": "pears\nmilk\n", "Old.md": "old", "Gone.md": "gone" };

const runs = (app) => app.page.locator(".gatehouse-run");
const view = (app) => app.page.locator(".gatehouse-history");
const openHistory = (app) => app.command("gatehouse:open-history");
const write = (app, path, text) =>
	app.run("vault:modify", `await api.vault.modify(...${JSON.stringify([path, text])});`);
const holds = (app, path, text) => eventually(async () => assert.equal(await app.read(path), text));

const nameAt = (time) => `${time}-0000abcd`;
/** A history entry as a file, with one new folder for each of `paths`. */
const journal = (time, title, paths = ["Made"]) => ({
	[`.trash/gatehouse/${nameAt(time)}/journal.jsonl`]: [
		{ version: 1, title },
		...paths.map((path) => ({ makeFolder: { path } })),
	]
		.map((line) => `${JSON.stringify(line)}\n`)
		.join(""),
});

appTest("the history starts empty, opens from the settings, and follows new runs", { files }, async (app) => {
	await openSettings(app);
	await app.click("Open history");
	await hasText(view(app), /kept for 30 days[^]*The history is empty/);
	assert.equal(await app.page.locator(".modal").count(), 0);

	await write(app, "Shop.md", "<b>plums</b>\nmilk\n");
	await app.click("Show diff");
	await hasText(view(app).locator(".is-removed"), /pears/);
	await hasText(view(app).locator(".is-added"), /<b>plums<\/b>/);
	await write(app, "Old.md", "new");
	await hasText(view(app), /Changed Old.md[^]*Changed Shop.md[^]*pears/);
	await app.click("Hide diff");
	await hasCount(view(app).locator(".gatehouse-diff"), 0);

	await openHistory(app);
	assert.equal(await view(app).count(), 1);
});

appTest("a whole run is listed and undone after a restart", { files }, async (app) => {
	const before = await app.snapshot();
	await app.run(
		"vault:*",
		`await api.vault.createBinary("New/a.bin", "/w==");
		await api.vault.modify("Shop.md", "plums");
		await api.fileManager.renameFile("Old.md", "Moved.md");
		await api.fileManager.trashFile("Gone.md");`,
	);
	await app.restart();
	await openHistory(app);
	await hasText(
		runs(app),
		/plugin tester[^]*5 changes[^]*Created folder New[^]*Created New\/a.bin[^]*Changed Shop.md[^]*Moved Old.md → Moved.md[^]*Deleted Gone.md/,
	);
	await app.click("Show diff", view(app).locator(".gatehouse-change", { hasText: "a.bin" }));
	await hasText(runs(app), /No diff: this is not text/);
	await app.click("Undo");
	await hasText(view(app), /Undo: A script[^]*5 changes\s+Undone/);
	assert.ok(await view(app).getByRole("button", { name: "Undone" }).isDisabled());
	assert.deepEqual(await app.snapshot(), before);
});

appTest("undo asks before it overwrites a later edit", { files }, async (app) => {
	await app.run("vault:modify", 'await api.vault.modify("Shop.md", "plums"); await api.vault.modify("Old.md", "new");');
	await app.write("Shop.md", "mine");
	await openHistory(app);
	await app.click("Undo");
	await hasText(dialog(app), /1 path that changed afterwards[^]*Shop.md/);
	await app.click("Cancel");
	assert.deepEqual([await app.read("Shop.md"), await app.read("Old.md")], ["mine", "new"]);

	await app.click("Undo");
	await app.click("Keep them, undo the rest");
	await noticed(app, /undone, except for 1 path/);
	assert.deepEqual([await app.read("Shop.md"), await app.read("Old.md")], ["mine", "old"]);
});

appTest("what an undo overwrites can be brought back", { files }, async (app) => {
	await write(app, "Shop.md", "plums");
	await app.write("Shop.md", "mine");
	await openHistory(app);
	await app.click("Undo");
	await app.click("Overwrite them");
	await holds(app, "Shop.md", files["Shop.md"]);
	await hasCount(runs(app), 2);
	await app.click("Undo", runs(app).first());
	await holds(app, "Shop.md", "mine");
});

appTest("undo-last-run says what it will undo, and goes further back each time", { files }, async (app) => {
	await write(app, "Shop.md", "plums");
	await write(app, "Old.md", "new");
	for (const [path, text] of Object.entries(journal(Date.now() + 1000, "Changed nothing", [])))
		await app.write(path, text);

	await app.command("gatehouse:undo-last-run");
	await hasText(dialog(app), /plugin tester made 1 change[^]*Changed Old.md/);
	await app.click("Cancel");
	assert.equal(await app.read("Old.md"), "new");

	for (const [count, path] of ["Old.md", "Shop.md"].entries()) {
		await app.command("gatehouse:undo-last-run");
		await hasText(dialog(app), new RegExp(`Changed ${path}`));
		await app.click("Undo");
		await eventually(async () => assert.equal((await app.notices()).length, count + 1));
	}
	await app.command("gatehouse:undo-last-run");
	await noticed(app, /no run left to undo/);
	for (const [path, text] of Object.entries(files)) assert.equal(await app.read(path), text);
});

const yesterday = Date.now() - DAY;
const damaged = { ...journal(yesterday - 1, "Sound"), [Object.keys(journal(yesterday, ""))[0]]: "not JSON\n" };

appTest("a damaged entry is named, and can be removed", { files: damaged }, async (app) => {
	await openHistory(app);
	await hasText(runs(app).first(), new RegExp(`Unreadable entry ${nameAt(yesterday)}[^]*Line 1 .* is damaged`));
	await app.click("Remove", runs(app).first());
	await app.click("Remove", dialog(app));
	await hasCount(runs(app), 1);
	await hasText(runs(app), /Sound/);
	assert.equal((await listFolder(app, ".trash/gatehouse")).folders.length, 1);
});

appTest(
	"a run that was killed before its first change is no entry",
	{ files: journal(yesterday - 1, "Sound"), folders: [`.trash/gatehouse/${nameAt(yesterday)}`] },
	async (app) => {
		await openHistory(app);
		await hasText(runs(app).first(), /Sound/);
		await hasCount(runs(app), 1);
		assert.doesNotMatch(await view(app).innerText(), /older runs/);
	},
);

const aged = {
	...journal(Date.now() - 31 * DAY, "Expired"),
	...journal(Date.now() - 29 * DAY, "Kept"),
	".trash/gatehouse/Mine/a.md": "mine",
};

appTest("entries expire after 30 days, and nothing else does", { files: aged }, async (app) => {
	const [expired, kept] = Object.keys(aged);
	await holds(app, expired, null);
	assert.equal(await app.read(kept), aged[kept]);
	assert.equal(await app.read(".trash/gatehouse/Mine/a.md"), "mine");
});

const many = Object.assign(
	journal(
		yesterday,
		"Large",
		Array.from({ length: 10_000 }, (_, index) => `Folder ${index}`),
	),
	...Array.from({ length: 24 }, (_, index) => journal(yesterday - 1 - index, `Run ${index}`)),
);

appTest("runs and changes are drawn a page at a time", { files: many }, async (app) => {
	await openHistory(app);
	await hasCount(runs(app), 20);
	const changes = runs(app).first().locator(".gatehouse-change");
	assert.equal(await changes.count(), 10);
	await app.click("Show more (9,990 left)");
	await app.click("Show older runs");
	await hasCount(runs(app), 25);
	await hasText(runs(app).last(), /Run 23/);
	assert.equal(await changes.count(), 210);
});
