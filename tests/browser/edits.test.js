// Changes to notes as people really save them, and what bad input is told.
import assert from "node:assert/strict";
import { checkCalls, checkHarmless, file, folder, OK, refused } from "./calls.js";
import { appTest, eventually } from "./support.js";

const VAULT = ["vault:*", "metadata:read"];
const EDITED = { ok: true, revision: /./ };
const TRIP = "# Trip\n## Café ☕\nold\n";

appTest("an edit leaves every other byte as it was", {}, async (app) => {
	const rows = [
		[
			"\ufeff---\r\na: 1\r\n---\r\nx\r\n",
			"frontmatter.patch(PATH, { b: [2] })",
			"\ufeff---\r\na: 1\r\nb:\r\n  - 2\r\n---\r\nx\r\n",
		],
		["\ufeff---\r\na: 1\r\n---\r\nx\r\n", "frontmatter.replace(PATH, { b: 2 })", "\ufeff---\r\nb: 2\r\n---\r\nx\r\n"],
		["\ufeffx\r\n", "frontmatter.replace(PATH, { b: 2 })", "\ufeff---\r\nb: 2\r\n---\r\nx\r\n"],
		["---\n: [\n---\nx", "frontmatter.replace(PATH, { b: 2 })", "---\nb: 2\n---\nx"],
		["\ufeffa\r\nb\r\n", 'vault.edit(PATH, { find: "a\\nb", replace: "c\\nd" })', "\ufeffc\r\nd\r\n"],
		[
			"\ufeff# A\r\nold\r\n# B\r\n",
			'vault.edit(PATH, { heading: "A", append: "new" })',
			"\ufeff# A\r\nold\r\nnew\r\n# B\r\n",
		],
		[TRIP.normalize("NFD"), 'vault.edit(PATH, { heading: "Café ☕", append: "new" })', `${TRIP.normalize("NFD")}new\n`],
		["\ufeffa\r\n", 'vault.append(PATH, "b")', "\ufeffa\r\nb"],
		[Buffer.from("caf\xe9", "latin1"), 'vault.append(PATH, "!")', Buffer.from("caf\xe9!", "latin1")],
		["", 'vault.append(PATH, "a😀".slice(0, 2))', "a\ufffd"],
	];
	for (const [index, [before]] of rows.entries()) await app.write(`${index}.md`, before);
	const succeeds = (result) => result.ok === true;
	await checkCalls(
		app,
		VAULT,
		rows.map(([, call], index) => [call.replace("PATH", `"${index}.md"`), succeeds]),
	);
	const saved = await app.snapshot();
	assert.deepEqual(
		rows.map((_, index) => Buffer.from(saved[`${index}.md`], "base64").toString("latin1")),
		rows.map(([, , after]) => Buffer.from(after).toString("latin1")),
	);
});

const properties = (done) => `---\ncode: "007" # keep\ndone: ${done}\n---\n`;

appTest("setting one property changes only its line", { files: { "A.md": properties(false) } }, async (app) => {
	await checkCalls(app, "vault:modify", [['frontmatter.patch("A.md", { done: true })', OK]]);
	assert.equal(await app.read("A.md"), properties(true));
});

appTest("edits sent without waiting all survive, in order", { files: { "Log.md": "" } }, async (app) => {
	await app.run("vault:modify", 'for (const n of [1, 2, 3, 4, 5]) api.vault.append("Log.md", `${n}\\n`);');
	assert.equal(await app.read("Log.md"), "1\n2\n3\n4\n5\n");

	const patch = (key) => app.run("vault:modify", `await api.frontmatter.patch("Log.md", { ${key}: 1 });`);
	await Promise.all(["a", "b"].map(patch));
	await checkCalls(app, VAULT, [
		['(await metadata.getFileCache("Log.md")).value.frontmatter', { a: 1, b: 1 }],
		[
			'Promise.all(["Same.md", "same.md"].map((path) => outcome(() => vault.create(path, path))))',
			[file("Same.md"), refused("already-exists")],
		],
		['paths(await Promise.all(["Dir/a.md", "dir/b.md"].map((it) => vault.create(it, ""))))', ["Dir/a.md", "Dir/b.md"]],
	]);
});

appTest(
	"text goes under an accented, nested heading, and a missing one lists the others",
	{ files: { "Trip.md": TRIP } },
	(app) =>
		checkCalls(app, VAULT, [
			['vault.edit("Trip.md", { heading: "Café ☕", append: "new" })', EDITED],
			[
				'vault.edit("Trip.md", { heading: "Nowhere", append: "new" })',
				refused("not-found", /"Trip", "Trip > Café ☕"/),
			],
			['text("Trip.md")', `${TRIP}new\n`],
		]),
);

appTest(
	"a script that may change a note but not read it learns nothing from errors",
	{ files: { "Secret.md": "---\nzebra: [\n---\n# Zebra\n## A\n# Zebra crossing\n## A\n" } },
	async (app) => {
		const discreet = (code, cause) => refused(code, (message) => cause.test(message) && !/zebra/i.test(message));
		for (const permissions of [["vault:modify"], ["vault:modify", "vault:read Elsewhere/"]]) {
			await checkHarmless(app, permissions, [
				['vault.edit("Secret.md", { find: "ze", replace: "ze" })', discreet("missing-permission", /vault:read/)],
				['vault.edit("Secret.md", { heading: "B", append: "x" })', discreet("not-found", /no heading/)],
				['vault.edit("Secret.md", { heading: "A", append: "x" })', discreet("invalid-argument", /ambiguous/)],
				['frontmatter.patch("Secret.md", { a: 1 })', discreet("invalid-argument", /malformed at line/)],
			]);
		}
	},
);

appTest(
	"a rename answers while Obsidian still asks about the links",
	{ files: { "A.md": "[[B]]", "B.md": "", "D.md": "" }, askToUpdateLinks: true },
	async (app) => {
		await checkCalls(app, VAULT, [
			['fileManager.renameFile("B.md", "C.md")', { ok: true, linksPending: true }],
			['fileManager.renameFile("D.md", "E.md")', refused("busy", /update the links/)],
			["paths((await vault.list()).files)", ["/", "A.md", "C.md", "D.md"]],
		]);
		await app.page.evaluate(() => window.host.answerLinkUpdate());
		await eventually(async () => assert.equal(await app.read("A.md"), "[[C]]"));
		await checkCalls(app, VAULT, [['fileManager.renameFile("D.md", "E.md")', OK]]);
	},
);

const DECOMPOSED = "Café/Crème.md".normalize("NFD");

appTest(
	"a name is found in any Unicode form, and another letter case is pointed out",
	{ files: { [DECOMPOSED]: "a", "Dir/Note.md": "" } },
	(app) =>
		checkCalls(app, VAULT, [
			['vault.read("Café/Crème.md")', { path: DECOMPOSED, content: "a" }],
			['vault.append("Café/Crème.md", "b")', OK],
			['vault.create("Café/Crème.md", "")', refused("already-exists")],
			['paths((await metadata.query({ folder: "café" })).notes)', [DECOMPOSED]],
			['vault.copy("Café", "Copy")', folder("Copy")],
			['fileManager.renameFile("Café", "Bar")', OK],
			['text("Bar/Crème.md")', "ab"],
			['fileManager.trashFile("Bar")', OK],
			['vault.read("dir/note.md")', refused("not-found", /"Dir\/Note.md", in another letter case/)],
			['fileManager.trashFile("dir/note.md")', refused("not-found")],
			['vault.create("dir/New.md", "")', file("Dir/New.md")],
			['fileManager.renameFile("Dir/Note.md", "dir/Note.md")', refused("already-exists")],
			['fileManager.renameFile("Dir/Note.md", "Dir/note.md")', OK],
			['fileManager.renameFile("Dir", "DIR")', OK],
			['paths((await vault.list("DIR")).files)', ["DIR", "DIR/New.md", "DIR/note.md"]],
		]),
);

const BOMB = [..."abcdefghij"]
	.map((name, index, names) => {
		const item = index === 0 ? "lol" : `*${names[index - 1]}`;
		return `${name}: &${name} [${Array(9).fill(item)}]\n`;
	})
	.join("");

const files = {
	"A.md": "tea tea\n# One\n## Same\n# Two\n## Same\n",
	"Dir/B.md": "---\na: [1\n---\n",
	"Bomb.txt": `---\n${BOMB}---\n`,
	"image.png": new Uint8Array([0xff]),
};

appTest("bad input gets a code and its cause, and changes nothing", { files }, (app) => {
	const invalid = (cause) => refused("invalid-argument", cause);
	const missing = refused("not-found", /"None.md" does not exist/);
	return checkHarmless(
		app,
		[...VAULT, "helpers:use", "ui:notify", "workspace:navigate", "editor:*"],
		[
			["vault.read()", invalid(/api\.vault\.read: path is missing/)],
			["vault.read(7)", invalid(/api\.vault\.read: path: expected a string/)],
			['vault.readMany(["A.md", 7])', invalid(/paths\[1\]/)],
			['vault.create("N.md")', invalid(/content/)],
			['vault.modify("A.md", undefined)', invalid(/content/)],
			['vault.modify("A.md", null)', invalid(/content/)],
			['vault.modify("A.md", { text: "a" })', invalid(/content/)],
			['vault.modify("A.md", "", { mtime: "today" })', invalid(/times\.mtime/)],
			['vault.create("N.md", "", { mtime: 1e30 })', invalid(/times\.mtime/)],
			['vault.modifyBinary("image.png", "%%")', invalid(/base64/)],
			['vault.modifyBinary("image.png", new Uint8Array(1))', invalid(/Uint8Array/)],
			['frontmatter.patch("A.md", { due: new Date() })', invalid(/due/)],
			['frontmatter.patch("A.md", [1])', invalid(/changes/)],
			['vault.search("")', invalid(/empty/)],
			["vault.tasks({ done: 1 })", invalid(/done/)],
			['metadata.query({ tags: "a" })', invalid(/tags/)],
			['metadata.query({ include: ["text"] })', invalid(/include/)],
			['workspace.openLinkText("A", "A.md", { newLeaf: true })', invalid(/newLeaf/)],
			["editor.getLine(-1)", invalid(/line/)],
			['editor.exec("selectAll")', invalid(/command/)],
			['api.ui.notice("a".repeat(501))', refused("limit-exceeded", /500 characters/)],
			['api.ui.notice("a", 30001)', refused("limit-exceeded", /30,000/)],

			...["vault.read", "vault.stat", "metadata.getFileCache", "fileManager.trashFile", "workspace.openFile"].map(
				(method) => [`${method}("None.md")`, missing],
			),
			...["vault.modify", "vault.append", "vault.copy", "fileManager.renameFile"].map((method) => [
				`${method}("None.md", "New/N.md")`,
				missing,
			]),
			['vault.readMany(["A.md", "None.md"])', missing],
			['vault.read("Dir")', refused("not-found", /is a folder/)],
			['metadata.query({ folder: "None" })', refused("not-found", /"None"/)],
			['workspace.openLinkText("None", "A.md")', refused("not-found", /"None"/)],
			['workspace.revealLeaf("none")', refused("not-found", /"none"/)],

			...['vault.create("a.md", "")', 'vault.createFolder("A.md")', 'vault.create("A.md/b.md", "")'].map((call) => [
				call,
				refused("already-exists", /"A.md"/),
			]),
			...["vault.copy", "fileManager.renameFile"].flatMap((method) =>
				["A.md", "Dir/B.md", "dir"].map((to) => [`${method}("A.md", "${to}")`, refused("already-exists")]),
			),
			["editor.getValue()", refused("no-editor", /No note is open/)],
			['editor.setValue("")', refused("no-editor", /No note is open/)],

			[`api.yaml.parse(${JSON.stringify(BOMB)})`, refused("limit-exceeded", /YAML/)],
			['frontmatter.patch("Bomb.txt", { k: 1 })', refused("limit-exceeded", /YAML/)],
			['api.yaml.parse("a: [1")', invalid(/YAML is malformed at line/)],
			['frontmatter.patch("Dir/B.md", { k: 1 })', invalid(/"Dir\/B.md": The YAML is malformed/)],
			['frontmatter.patch("image.png", { k: 1 })', invalid(/not UTF-8/)],
			['vault.edit("A.md", { heading: "Same", append: "x" })', invalid(/ambiguous: "One > Same", "Two > Same"/)],
			['vault.edit("A.md", { find: "tea", replace: "x" })', invalid(/occurs 2 times/)],
			['vault.edit("A.md", { find: "milk", replace: "x" })', refused("not-found", /"milk"/)],
			['vault.edit("A.md", { find: "One" })', invalid(/replace/)],
			['vault.edit("A.md", { find: "One", replace: "", ifRevision: "0" })', refused("conflict", /has changed/)],
		],
	);
});

appTest("a revision holds until the note changes", { files: { "A.md": "\ufefftea\r\n" } }, (app) => {
	const edit = (revision) => `vault.edit("A.md", { find: "tea", replace: "tea!", ifRevision: ${revision} })`;
	const current = '(await vault.readForEdit("A.md")).revision';
	return checkCalls(app, VAULT, [
		[edit(`(await ${edit(current)}).revision`), EDITED],
		[edit(`[${current}, await vault.append("A.md", "milk")][0]`), refused("conflict")],
		['text("A.md")', "tea!!\r\nmilk"],
	]);
});
