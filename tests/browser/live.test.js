import assert from "node:assert/strict";
import { serveLocally } from "./local-server.js";
import { appTest, eventually, fence, script } from "./support.js";

/** Longer than a change takes to reach a block. */
const SETTLED_MS = 900;

/** A block that gives a notice at the end of each run, by which runs are counted. */
const counting = (permissions, value) =>
	fence(
		script([permissions, "ui:notify"].flat(), `const value = ${value};\nawait api.ui.notice("ran");\nreturn value;`),
	);

const runs = async (app) => (await app.notices()).filter((text) => text === "ran").length;

async function assertRuns(app, expected) {
	await eventually(async () => assert.equal(await runs(app), expected));
	await app.page.waitForTimeout(SETTLED_MS);
	assert.equal(await runs(app), expected);
}

const VAULT = {
	"A.md": "a",
	"B.md": "b",
	"Books/Dune.md": "---\nrating: 5\n---\n- [ ] Read\n[[A]]",
	"Books/Emma.md": "---\nrating: 2\n---\n",
	"Diary/Day.md": "tea",
};

const write = (path, text) => (app) => app.write(path, text);

const CASES = [
	{
		reads: "a file",
		block: ["vault:read", '(await api.vault.read("A.md")).content'],
		unrelated: async (app) => {
			for (let count = 0; count < 20; count++) await app.write("B.md", String(count));
		},
		related: [write("A.md", "new"), "new"],
	},
	{
		reads: "a missing file",
		block: ["vault:read", 'await api.vault.read("New.md").then((it) => it.content, () => "none")'],
		unrelated: write("Newer.md", ""),
		related: [write("New.md", "here"), "here"],
	},
	{
		reads: "whether a file exists",
		block: ["vault:read", '(await api.vault.exists("A.md")).value'],
		unrelated: write("A.md", "changed"),
		related: [(app) => app.remove("A.md"), "false"],
	},
	{
		reads: "a listing",
		block: ["vault:read", '(await api.vault.list("Books")).files.length'],
		unrelated: write("Books 2/Other.md", ""),
		related: [write("Books/Ulysses.md", ""), "4"],
	},
	{
		reads: "a query",
		block: ["metadata:read", "(await api.metadata.query({ where: { rating: { gt: 3 } } })).notes.length"],
		unrelated: write("Books/Emma.md", "---\nrating: 3\n---\n"),
		related: [write("Books/Emma.md", "---\nrating: 4\n---\n"), "2"],
	},
	{
		reads: "tasks",
		block: ["vault:read", '(await api.vault.tasks({ folder: "Books", done: false })).tasks.length'],
		unrelated: write("B.md", "- [ ] Elsewhere"),
		related: [write("Books/Dune.md", "- [x] Read"), "0"],
	},
	{
		reads: "the link graph",
		block: ["metadata:read", 'Object.keys((await api.metadata.getResolvedLinks()).links["B.md"]).join()'],
		unrelated: write("B.md", "no links yet"),
		related: [write("B.md", "[[A]]"), "A.md"],
	},
	{
		reads: "a search of all that is not hidden",
		block: ["vault:read", '(await api.vault.search("tea")).hits.length'],
		unrelated: write("Diary/Day.md", "more tea"),
		related: [write("B.md", "tea"), "1"],
	},
];

for (const { reads, block, unrelated, related } of CASES) {
	const options = { files: { ...VAULT, "Note.md": counting(...block) }, data: { hiddenFolders: ["Diary"] } };
	appTest(`a block that reads ${reads} runs again when that changes, and only then`, options, async (app) => {
		await app.show("Note.md");
		await app.approve();
		await eventually(async () => assert.equal(await runs(app), 1));
		await unrelated(app);
		await assertRuns(app, 1);
		await related[0](app);
		await app.shows(related[1]);
		await assertRuns(app, 2);
	});
}

const list = (last) => [...Array(29).keys(), last].join("\n");
const SLOW_LIST = script(
	"vault:read",
	'const { content } = await api.vault.read("List.md");\nawait new Promise((done) => setTimeout(done, 300));\nreturn content;',
);

appTest(
	"the old output stays until the new one replaces it",
	{ files: { "Note.md": fence(SLOW_LIST), "List.md": list("old") } },
	async (app) => {
		await app.show("Note.md");
		await app.approve();
		await app.shows(list("old"));
		await app.block().evaluate((el) => {
			window.seen = new Set();
			new MutationObserver(() => window.seen.add(el.textContent)).observe(el, { subtree: true, childList: true });
		});
		await app.write("List.md", list("new"));
		await app.shows(list("new"));
		assert.deepEqual(await app.page.evaluate(() => [...window.seen]), [list("new")]);

		// A change that comes while the block runs is not missed.
		await app.write("List.md", list("first"));
		await app.page.waitForTimeout(400);
		await app.write("List.md", list("second"));
		await app.shows(list("second"));
	},
);

const READS_A = counting("vault:read", '(await api.vault.read("A.md")).content');

appTest("a hidden block waits until it is shown", { files: { ...VAULT, "Note.md": READS_A } }, async (app) => {
	await app.show("Note.md");
	await app.approve();
	await app.shows("a");
	const view = app.page.locator(".markdown-reading-view");
	await view.evaluate((el) => el.hide());
	await app.write("A.md", "new");
	await assertRuns(app, 1);
	await view.evaluate((el) => el.show());
	await app.shows("new");
});

const MOOD = `---\nmood: calm\n---\n${fence(script("metadata:read", 'return (await api.metadata.getFileCache("Note.md")).value.frontmatter.mood'))}`;

appTest(
	"a run waits for the metadata cache",
	{ files: { "Note.md": MOOD }, holdMetadata: true, data: { executionTimeoutMs: 700 } },
	async (app) => {
		await app.show("Note.md");
		await app.approve();
		await app.shows("Waiting…");
		await app.page.waitForTimeout(1000);
		await app.page.evaluate(() => window.host.releaseMetadata());
		await app.shows("calm");
	},
);

const APPENDS = counting(
	["vault:read", "vault:modify"],
	'(await api.vault.read("A.md"), await api.vault.append("A.md", "+")).ok',
);

appTest("a block that writes never runs again by itself", { files: { ...VAULT, "Note.md": APPENDS } }, async (app) => {
	await app.show("Note.md");
	await app.approve();
	await app.click("Run");
	await app.shows("true");
	await app.write("A.md", "mine");
	await assertRuns(app, 1);
	assert.equal(await app.read("A.md"), "mine");
});

appTest(
	"a block that uses the network offers to run again, and sends nothing meanwhile",
	{ files: VAULT },
	async (app, context) => {
		const { host, requests } = await serveLocally(context, { "/": (it) => it.end(String(requests.length)) });
		const body = `return (await api.vault.read("A.md")).content + (await api.network.requestUrl("http://${host}/")).text`;
		await app.write("Note.md", fence(script(["vault:read", `network:request ${host}`], body)));
		await app.show("Note.md");
		await app.approve();
		await app.shows("a1");
		await app.write("A.md", "b");
		await app.page.waitForTimeout(SETTLED_MS);
		assert.equal(requests.length, 1);
		await app.click("Run again");
		await app.shows("b2");
	},
);

appTest(
	"a block follows a stored value that another script sets",
	{ files: { "Note.md": fence(script("storage:global-read", 'return (await api.globalStorage.get("k")).value')) } },
	async (app) => {
		await app.show("Note.md");
		await app.approve();
		await app.shows("null");
		await app.run("storage:global-write", 'await api.globalStorage.set("k", 5)');
		await app.shows("5");
	},
);

const TASKS = fence(
	script("vault:read", 'return { format: "tasks", ...(await api.vault.tasks({ folder: "Books" })) }'),
);

appTest("ticking a task edits its line, and can be undone", { files: { ...VAULT, "Note.md": TASKS } }, async (app) => {
	await app.show("Note.md");
	await app.approve();
	await app.block().getByRole("checkbox").click();
	const before = VAULT["Books/Dune.md"];
	await eventually(async () => assert.equal(await app.read("Books/Dune.md"), before.replace("[ ]", "[x]")));
	await app.command("gatehouse:undo-last-run");
	await app.page.locator(".modal").getByRole("button", { name: "Undo" }).click();
	await eventually(async () => assert.equal(await app.read("Books/Dune.md"), before));
	await eventually(async () => assert.equal(await app.block().getByRole("checkbox").isChecked(), false));
});
