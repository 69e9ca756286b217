// Text, tables, lists, tasks and charts, as a reader sees and uses them.
import assert from "node:assert/strict";
import { appTest, eventually, fence, script } from "./support.js";

const noteWith = (source, files = {}) => ({ files: { "Note.md": fence(source), ...files } });
const table = (columns, rows) => `return { format: "table", columns: ${JSON.stringify(columns)}, rows: ${rows} };`;
const activePath = (app) => app.page.evaluate(() => window.app.workspace.getActiveFile().path);

/** Waits until a column of the table reads like this. */
const columnReads = (app, column, expected) =>
	eventually(async () => {
		const cellsOf = (block, column) =>
			[...block.querySelectorAll("tbody tr")].map((row) => row.cells[column].textContent).join();
		assert.equal(await app.block().evaluate(cellsOf, column), expected.join());
	});

const LONG_TEXT = `<b>a</b>\n${"line\n".repeat(5000)}a${"😀".repeat(30_000)}`;

appTest("long text is drawn unchanged", noteWith(`return ${JSON.stringify(LONG_TEXT)};`), async (app) => {
	await app.show("Note.md");
	await app.shows(LONG_TEXT);
	const isWhole = (slices) => slices.length > 1 && slices.every((slice) => slice.textContent.isWellFormed());
	assert.ok(await app.block().locator(".gatehouse-slice").evaluateAll(isWhole));
});

const TRICKY = ["**a**", "[[b]]", "#c", "<img src=x>", "</td></table>", "&amp;", "a|b", "https://a.example"];

appTest("cells stay text", noteWith(table(TRICKY, JSON.stringify([TRICKY]))), async (app) => {
	await app.show("Note.md");
	await eventually(async () => assert.deepEqual(await app.block().locator("td").allTextContents(), TRICKY));
	assert.deepEqual(await app.block().locator("th").allTextContents(), TRICKY);
	assert.equal(await app.block().locator("td *, th *").count(), 0);
});

const ANCHORS = '[[[utils.link("Dune#Plot", "The plot"), utils.file("Books/Emma.md"), utils.tag("sf/old")]]]';

appTest(
	"links preview and open, and tags are tags",
	noteWith(table(["a"], ANCHORS), { "Books/Dune.md": "" }),
	async (app) => {
		await app.show("Note.md");
		await app.shows("aThe plot, Emma, #sf/old");
		assert.deepEqual(await app.block().locator("a.internal-link.is-unresolved").allTextContents(), ["Emma"]);
		assert.equal(await app.block().locator("a.tag").getAttribute("href"), "#sf/old");

		await app.page.evaluate(() => {
			window.app.workspace.on("hover-link", ({ source, linktext, sourcePath }) => {
				window.hovered = [source, linktext, sourcePath];
			});
		});
		const link = app.block().getByText("The plot");
		await link.hover();
		assert.deepEqual(await app.page.evaluate(() => window.hovered), ["gatehouse", "Dune#Plot", "Note.md"]);
		await link.click();
		await eventually(async () => assert.equal(await activePath(app), "Books/Dune.md"));
	},
);

const MIXED = '[["b10"], [10], [null], ["B2"], [-1.5], ["9"], ["a"]]';

appTest("a heading sorts up, down and back", noteWith(table(["Value"], MIXED)), async (app) => {
	await app.show("Note.md");
	const heading = app.block().locator("th");
	await heading.click();
	await columnReads(app, 0, ["-1.5", "9", "10", "a", "B2", "b10", ""]);
	assert.equal(await heading.getAttribute("aria-sort"), "ascending");
	await heading.press("Enter");
	await columnReads(app, 0, ["b10", "B2", "a", "10", "9", "-1.5", ""]);
	await heading.click();
	await columnReads(app, 0, ["b10", "10", "", "B2", "-1.5", "9", "a"]);
	assert.equal(await heading.getAttribute("aria-sort"), null);
});

const WORDS = script(
	"vault:read",
	table(["Word"], '(await api.vault.read("Words.md")).content.split(" ").map((word) => [word])'),
);

appTest("a chosen order outlasts a refresh", noteWith(WORDS, { "Words.md": "b a" }), async (app) => {
	await app.show("Note.md");
	await app.approve();
	await app.block().locator("th").click();
	await columnReads(app, 0, ["a", "b"]);
	await app.write("Words.md", "c a b");
	await columnReads(app, 0, ["a", "b", "c"]);
});

const MANY = "Array.from({ length: 10_000 }, (_, index) => [index, (index * 7) % 10, utils.link(`Note ${index}`)])";

appTest(
	"10,000 rows are all there, line up and sort stably",
	noteWith(table(["Row", "Digit", "Note"], MANY)),
	async (app) => {
		const rows = Array.from({ length: 10_000 }, (_, index) => index);
		await app.show("Note.md");
		await columnReads(app, 0, rows);
		await app.block().locator("th").nth(1).click();
		await columnReads(
			app,
			0,
			rows.toSorted((a, b) => ((a * 7) % 10) - ((b * 7) % 10)),
		);

		const left = (selector) =>
			app.block().evaluate((el, it) => el.querySelector(it).getBoundingClientRect().x, selector);
		assert.equal(await left("tbody:last-child td:last-child"), await left("th:last-child"));
	},
);

const TASKS = `return { format: "tasks", tasks: [
	{ path: "Work/Plan.md", line: 1, raw: "- [ ] Read [[Brief]]" },
	{ path: "Work/Plan.md", line: 2, raw: "- [ ] Since reworded" },
] };`;
const PLAN = "# Plan\n- [ ] Read [[Brief]]\n- [ ] Write\n";
const TASK_NOTES = noteWith(TASKS, { "Work/Plan.md": PLAN });

appTest("a checkbox ticks and unticks its source line", TASK_NOTES, async (app) => {
	await app.show("Note.md");
	const checkbox = app.block().getByRole("checkbox").first();
	await checkbox.click();
	await app.block().locator("li.is-checked").waitFor();
	assert.equal(await app.read("Work/Plan.md"), PLAN.replace("[ ]", "[x]"));
	await checkbox.click();
	await eventually(async () => assert.equal(await app.read("Work/Plan.md"), PLAN));
});

appTest("a checkbox whose line has changed says so, and changes nothing", TASK_NOTES, async (app) => {
	await app.show("Note.md");
	const checkbox = app.block().getByRole("checkbox").last();
	await checkbox.click();
	assert.match(await app.block().getByRole("alert").textContent(), /changed/);
	assert.equal(await checkbox.isChecked(), false);
	assert.equal(await app.read("Work/Plan.md"), PLAN);
});

const BAD_VIEWS = [
	['return { format: "tabel", columns: [], rows: [] };', /"tabel" is not a format. The formats are text, markdown/],
	[table(["a", "b"], "[[1, 2], [3]]"), /result\.rows\[1\]: this row has 1 cell, but the table has 2 columns/],
	['return { format: "chart", type: "pie" };', /result\.type: expected "bar" or "line", but got the string "pie"/],
	['return { format: "heatmap", days: { "05/01/2026": 1 } };', /"05\/01\/2026" is ambiguous/],
	['return { format: "list", items: Array(200_001).fill(0) };', /limit of 200,000 items/],
];

appTest(
	"a bad view names its fault",
	{ files: { "Note.md": BAD_VIEWS.map(([it]) => fence(it)).join("\n") } },
	async (app) => {
		await app.show("Note.md");
		for (const [index, [, message]] of BAD_VIEWS.entries()) await app.shows(message, index);
	},
);

const LABELS = "Array.from({ length: 12 }, (_, index) => `A long label ${index}`)";
const WIDE = `const labels = ${LABELS};
return { format: "sequence", items: [
	{ format: "table", columns: labels, rows: [labels] },
	{ format: "table", columns: labels, rows: Array(150).fill(labels) },
	{ format: "chart", type: "bar", labels, values: labels.map((_, index) => index) },
	{ format: "heatmap", days: { "2026-01-01": 1, "2026-12-31": 2 } },
] };`;

appTest("no view makes a note on a phone scroll sideways", { ...noteWith(WIDE), mobile: true }, async (app) => {
	await app.show("Note.md");
	await app.shows(/Dec 2026/);
	assert.equal(await app.block().evaluate((el) => el.scrollWidth - el.clientWidth), 0);
});
