// Which paths a script can reach, and which it can learn of.
import assert from "node:assert/strict";
import { checkCalls, checkHarmless, file, OK, outcomes, refused } from "./calls.js";
import { appTest, eventually } from "./support.js";

const ALL = ["vault:*", "metadata:read", "file-manager:read", "workspace:*", "editor:*", "note:read"];

const READS = [
	...["read", "readFresh", "readForEdit", "readBinary", "stat"].map((method) => `vault.${method}(PATH)`),
	"vault.readMany([PATH])",
	'vault.search("a", { folder: PATH })',
	"vault.tasks({ folder: PATH })",
	"metadata.query({ folder: PATH })",
	"metadata.getFileCache(PATH)",
	"metadata.getAllTags(PATH)",
	'metadata.resolveSubpath(PATH, "#a")',
	'metadata.fileToLinktext(PATH, "Open.md")',
	'fileManager.generateMarkdownLink(PATH, "Open.md")',
	"workspace.openFile(PATH)",
	'vault.copy(PATH, "Inbox/Copy.md")',
];
const PROBES = ["vault.exists(PATH)", "vault.list(PATH)"];
const CHANGES = [
	...["modify", "append", "modifyBinary", "appendBinary"].map((method) => `vault.${method}(PATH, "AAAA")`),
	'vault.edit(PATH, { find: "a", replace: "b" })',
	"frontmatter.patch(PATH, { a: 1 })",
	"frontmatter.replace(PATH, { a: 1 })",
	'fileManager.renameFile(PATH, "Inbox/Moved.md")',
	"fileManager.trashFile(PATH)",
];
const CREATIONS = [
	'vault.create(PATH, "")',
	'vault.createBinary(PATH, "")',
	"vault.createFolder(PATH)",
	'vault.copy("Inbox/In.md", PATH)',
	'fileManager.renameFile("Inbox/In.md", PATH)',
];

const calls = (templates, paths) =>
	paths.flatMap((path) => templates.map((template) => template.replace("PATH", () => JSON.stringify(path))));
const rows = (templates, paths, expected) => calls(templates, paths).map((call) => [call, expected]);

/** All that lists, finds or describes files without being given a path. */
const SURVEYS = [
	"vault.list()",
	'vault.search("e")',
	'vault.search("zebra")',
	"vault.tasks()",
	'metadata.query({ include: ["links", "backlinks", "headings"] })',
	'metadata.query({ sort: "path", limit: 1 })',
	"metadata.getResolvedLinks()",
	"metadata.getUnresolvedLinks()",
	'metadata.getFirstLinkpathDest("Secret", "Inbox/In.md")',
	"workspace.getActiveFile()",
	"workspace.getLastOpenFiles()",
	'workspace.getLeavesOfType("markdown")',
	"workspace.getActiveViewInfo()",
	"workspace.getLayout()",
	"editor.getValue()",
	'editor.setValue("")',
];

const SECRET = "---\nmood: zebra\n---\n# Zebra\n- [ ] zebra #zebra\n[[In]] [[Zebra crossing]]\n";
const files = {
	"Open.md": "open",
	"Inbox/In.md": "- [ ] seen\n\n[[Secret]] [[Diary/Unwritten]]",
	"Diary/Secret.md": SECRET,
	"Diary/Older secret.md": SECRET,
};

async function checkNothingTellsOfTheDiary(app, permissions) {
	await app.edit("Diary/Older secret.md");
	await app.edit("Diary/Secret.md");
	const given = await outcomes(app, permissions, SURVEYS);
	const leaks = SURVEYS.filter((_, index) =>
		/Diary\/(?!Unwritten)|"Diary"|secret\.md|zebra/i.test(JSON.stringify(given[index])),
	);
	assert.deepEqual(leaks, []);
	const failures = given.flatMap((outcome) => outcome?.failedWith ?? []);
	assert.deepEqual(failures, ["no-editor", "no-editor"]);
	await checkHarmless(app, permissions, [
		['vault.search("zebra")', { hits: [] }],
		["paths((await vault.tasks()).tasks)", ["Inbox/In.md"]],
		['paths((await metadata.query({ sort: "path", limit: 1 })).notes)', ["Inbox/In.md"]],
		['(await metadata.query({ folder: "Inbox", include: ["backlinks"] })).notes[0].backlinks', []],
		["(await workspace.getActiveViewInfo()).value.hasEditor", false],
		['workspace.openLinkText("Secret", "Inbox/In.md")', refused("not-found")],
		['workspace.revealLeaf((await workspace.getLeavesOfType("markdown")).leaves[0].id)', refused("not-found")],
	]);
}

appTest(
	"no method takes a path that leaves the vault or enters a private folder",
	{ files: { ...files, "My config/app.json": "{}", ".git/config": "a" }, configDir: "My config" },
	async (app) => {
		const forbidden = [
			...["../x.md", "Inbox/../Open.md", "Inbox/./In.md", "..\\x.md", "C:/x.md", "a\u0000.md", "Inbox/ /x.md"],
			...[".git/config", ".trash/gatehouse/x", "Inbox/.hidden", "\u200c.git/config", "MYCONF~1/app.json"],
			...["My config", "my CONFIG/app.json", "My\u00a0config/app.json", "My config./app.json", "My config::$x/a"],
		];
		const everyCall = [...READS, ...PROBES, ...CHANGES, ...CREATIONS];
		await checkHarmless(app, ALL, [
			...rows(everyCall, forbidden, refused("path-refused")),
			...rows(
				[...CHANGES, ...CREATIONS, "vault.read(PATH)", "vault.exists(PATH)"],
				["", "/", "/Open.md"],
				refused("path-refused"),
			),
			['metadata.getFirstLinkpathDest("Open", "../a.md")', refused("path-refused", /\.\./)],
			['vault.read("a".repeat(5000))', refused("limit-exceeded", /path/)],
			['vault.read(".\\\\Inbox//In.md/")', { path: "Inbox/In.md", content: /seen/ }],
		]);
		assert.equal(await app.read("My config/app.json"), "{}");
	},
);

appTest("a hidden folder does not exist", { files, data: { hiddenFolders: ["Diary"] } }, async (app) => {
	const spellings = ["Diary/Secret.md", "diary/secret.md", "Diary./Secret.md", "Diary"];
	await checkHarmless(app, ALL, [
		...rows([...READS, ...CHANGES], spellings, refused("not-found", /does not exist\.$/)),
		...rows(CREATIONS, [...spellings, "Diary/New.md"], refused("path-refused", /is not available\.$/)),
		...rows(["vault.exists(PATH)"], spellings, { value: false }),
		...rows(["vault.list(PATH)"], spellings, { files: [] }),
		['(await metadata.getUnresolvedLinks()).links["Inbox/In.md"]', { Secret: 1, "Diary/Unwritten": 1 }],
	]);
	await checkCalls(app, ALL, [["api.note.read()", null]], { source: { path: "Diary/Secret.md" } });

	const everyCall = [...READS, ...PROBES, ...CHANGES];
	const answers = async (path) => JSON.stringify(await outcomes(app, ALL, calls(everyCall, [path])));
	assert.equal((await answers("Diary/Secret.md")).replaceAll("Diary", "Other"), await answers("Other/Secret.md"));
	await checkNothingTellsOfTheDiary(app, ALL);
});

appTest("a scope limits what comes in and what goes out", { files }, async (app) => {
	const ids = "vault:read vault:create vault:modify vault:move vault:delete metadata:read file-manager:read";
	const more = "workspace:read workspace:navigate editor:read editor:write";
	const scoped = `${ids} ${more}`.split(" ").map((id) => `${id} Inbox/`);
	const outside = ["Diary/Secret.md", "Diary/Missing.md", "Inbox2/a.md", "Open.md"];
	await checkHarmless(app, scoped, [
		...rows([...READS, ...PROBES, ...CHANGES, ...CREATIONS], outside, refused("out-of-scope", /"Inbox\/?"/)),
		["paths((await vault.list()).files)", ["Inbox", "Inbox/In.md"]],
	]);
	await checkNothingTellsOfTheDiary(app, scoped);

	await checkCalls(
		app,
		["vault:read Open.md", "vault:read My Inbox/Sub/", "vault:create My Inbox/Sub/"],
		[
			['vault.copy("Open.md", "My Inbox/Sub/a.md")', file("My Inbox/Sub/a.md")],
			['paths((await vault.list("My Inbox")).files)', ["My Inbox/Sub", "My Inbox/Sub/a.md"]],
		],
	);
});

appTest("a file cannot be brought to where a script may read it", { files }, async (app) => {
	const bringing = ['vault.copy(PATH, "Inbox/Got")', 'fileManager.renameFile(PATH, "Inbox/Got")'];
	for (const reader of ["vault:read", "metadata:read", "editor:read"]) {
		const expected = refused("out-of-scope", new RegExp(reader));
		const permissions = ["vault:create", "vault:move", `${reader} Inbox/`];
		await checkHarmless(app, permissions, rows(bringing, ["Diary", "Diary/Secret.md"], expected));
	}
	const inPlaceOfOwnNote = ['vault.copy(PATH, "Own.md")', 'fileManager.renameFile(PATH, "own.md")'];
	await checkHarmless(
		app,
		["vault:create", "vault:move", "note:read"],
		rows(inPlaceOfOwnNote, ["Diary/Secret.md"], refused("missing-permission", /own note.*vault:read/)),
		{ source: { path: "Own.md" } },
	);
});

appTest(
	"a script that may write only in one folder cannot write beside it, or learn of a hidden one",
	{ files, data: { hiddenFolders: ["Diary/"] } },
	(app) =>
		checkHarmless(
			app,
			["vault:create Inbox/", "vault:read", "metadata:read"],
			[
				['vault.create("Inbox2/a.md", "")', refused("out-of-scope")],
				['vault.read("diary/Secret.md")', refused("not-found")],
				['vault.search("zebra")', { hits: [] }],
				['(await metadata.query({ include: ["backlinks"] })).notes.map((it) => it.backlinks)', [[], []]],
			],
		),
);

appTest(
	"a read-only folder is read but never changed, not even by a link update",
	{ files: { ...files, "Archive/Old.md": "a [[Open]]" }, data: { readOnlyFolders: ["Archive"] } },
	async (app) => {
		await app.edit("Archive/Old.md");
		await checkHarmless(app, ALL, [
			...rows([...CHANGES, ...CREATIONS], ["Archive/Old.md", "archive/New.md", "Archive"], refused("read-only")),
			['editor.setValue("")', refused("read-only")],
			['editor.exec("deleteLine")', refused("read-only")],
			['fileManager.renameFile("Open.md", "Shut.md")', refused("read-only", /links to "Open.md"/)],
			["editor.getValue()", { value: "a [[Open]]" }],
			['text("Archive/Old.md")', "a [[Open]]"],
		]);
		await checkCalls(app, ALL, [['vault.copy("Archive/Old.md", "Inbox/Old.md")', file("Inbox/Old.md")]]);
	},
);

appTest(
	"a move may not draw a read-only note's link away from a namesake",
	{ files: { "Law/a.md": "[[N]]", "deep/er/N.md": "n", "B.md": "b" }, data: { readOnlyFolders: ["Law"] } },
	async (app) => {
		await checkHarmless(app, ALL, [['fileManager.renameFile("B.md", "N.md")', refused("read-only", /namesake/)]]);
		await checkCalls(app, ALL, [
			['fileManager.renameFile("B.md", "deep/er/still/N.md").then(() => text("deep/er/still/N.md"))', "b"],
		]);
	},
);

appTest(
	"an operation on a folder answers for all that it holds",
	{
		files: Object.fromEntries(
			["A/Hidden/x.md", "A/a.md", "B/Fixed/x.md", "C/.git/x", "D/Link/x.md", "E/Hidden/x.md", "F/.DS_Store"].map(
				(path) => [path, ""],
			),
		),
		symlinks: ["D/Link"],
		data: { hiddenFolders: ["A/Hidden", "Later/Hidden"], readOnlyFolders: ["B/Fixed"] },
	},
	async (app) => {
		const wholesale = ["fileManager.trashFile(PATH)", 'fileManager.renameFile(PATH, "Moved")'];
		await checkHarmless(app, ALL, [
			...rows(wholesale, ["A", "B", "C", "D"], refused("path-refused", /^"\w" holds something that/)),
			['fileManager.renameFile("E", "Later")', refused("path-refused")],
			['vault.copy("E", "Later")', refused("path-refused")],
			['fileManager.renameFile("E", "e/Inner")', refused("invalid-argument", /inside itself/)],
			['vault.copy("E", "E/Inner")', refused("invalid-argument", /inside itself/)],
		]);
		await checkCalls(app, ALL, [
			['(await vault.copy("A", "A2"), paths((await vault.list("A2")).files))', ["A2", "A2/a.md"]],
			['(await vault.copy("D", "D2"), paths((await vault.list("D2")).files))', ["D2"]],
			['fileManager.trashFile("F")', OK],
		]);
	},
);

appTest("a symbolic link is closed, wherever it goes", { files, symlinks: ["Diary"] }, async (app) => {
	const everyCall = [...READS, ...PROBES, ...CHANGES, ...CREATIONS];
	const closed = refused("path-refused", /symbolic link/);
	await checkHarmless(app, ALL, rows(everyCall, ["Diary", "diary/Secret.md", "Diary/New.md"], closed));
	await checkNothingTellsOfTheDiary(app, ALL);

	await app.page.evaluate(() => window.host.disk.move("Diary", "Linked"));
	await checkCalls(app, ALL, [
		['vault.read("Linked/Secret.md")', closed],
		['vault.create("Diary/New.md", "")', file("Diary/New.md")],
	]);
});

appTest(
	"a hidden folder stays hidden when its owner renames it",
	{ files, data: { hiddenFolders: ["Diary"] } },
	async (app) => {
		await app.page.evaluate(() => window.host.disk.move("Diary", "Journal"));
		await checkCalls(app, ALL, [['vault.read("Journal/Secret.md")', refused("not-found")]]);
		await eventually(async () => assert.match(await app.read(".obsidian/plugins/gatehouse/data.json"), /Journal/));
	},
);

appTest("damaged settings keep every file closed", { files, data: '{"hiddenFolders":["Dia' }, (app) =>
	checkHarmless(
		app,
		ALL,
		[
			...rows([...READS, ...PROBES, ...CHANGES, ...CREATIONS], ["Diary/Secret.md"], refused("data-damaged")),
			...[...SURVEYS, "api.note.read()"].map((call) => [call, refused("data-damaged", /settings/)]),
		],
		{ source: { path: "Diary/Secret.md" } },
	),
);
