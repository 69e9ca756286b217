// Every method, under the one permission that it needs, with its exact result.
import assert from "node:assert/strict";
import { anyNumber, checkCalls, file, folder, methodNames, OK, outcomes, refused } from "./calls.js";
import { serveLocally } from "./local-server.js";
import { appTest } from "./support.js";

const NOTE = "---\ntags: [trip]\nrating: 4\n---\n# Plan\n- [ ] pack #bag\n[[Other]] [[Nowhere]]\n";
const files = {
	"Notes/Trip.md": NOTE,
	"Other.md": "tea",
	"Draft.md": "one two\nthree",
	"Work/Log.md": "# Log\n",
	"Work/data.bin": new Uint8Array([0, 255]),
};
const TRIP = '"Notes/Trip.md"';
const FACTS = {
	path: "Notes/Trip.md",
	name: "Trip",
	folder: "Notes",
	frontmatter: { tags: ["trip"], rating: 4 },
	tags: (tags) => tags.toSorted().join() === "#bag,#trip",
	stat: file("Notes/Trip.md", NOTE.length).stat,
};

const at = (line, ch) => ({ line, ch });
const anyBoolean = (value) => typeof value === "boolean";
const FLAGS = "Desktop Mobile DesktopApp MobileApp IosApp AndroidApp Phone Tablet MacOS Win Linux Safari".split(" ");
const DRAFT_LEAF = { id: /./, viewType: "markdown", active: true, pinned: false, file: file("Draft.md") };
const EMPTY_LEAF = { id: /./, viewType: "empty", active: anyBoolean, pinned: false, file: null };

const storageRows = (space) => [
	[`api.${space}.set("gone", 1)`, OK],
	[`api.${space}.delete("gone")`, OK],
	[`api.${space}.set("kept", { a: [1] })`, OK],
	[`api.${space}.clear()`, { deleted: 1 }],
];

const rowsByPermission = (server) => ({
	"core:read": [
		["api.app.getVaultName()", { value: "Test vault" }],
		["api.app.getLanguage()", { value: "en" }],
		["api.app.isDarkMode()", { value: false }],
		['api.app.requireApiVersion("1.0.0")', { value: true }],
		['api.app.requireApiVersion("99.0.0")', { value: false }],
		["api.platform.get()", { ...Object.fromEntries(FLAGS.map((it) => [`is${it}`, anyBoolean])), isDesktop: true }],
	],
	"helpers:use": [
		['api.path.normalize("/a//b/")', "a/b"],
		['api.link.parseLinktext("Note#Heading")', { path: "Note", subpath: "#Heading" }],
		['api.search.prepareSimpleSearch("tea", "a tea")', { score: anyNumber, matches: [[2, 5]] }],
		['api.search.prepareSimpleSearch("tea", "milk")', null],
		['api.search.prepareFuzzySearch("tea", "tea")', { score: anyNumber, matches: [[0, 3]] }],
		['api.search.prepareFuzzySearch("tea", "milk")', null],
		['api.yaml.parse("a: [1, b]")', { a: [1, "b"] }],
		['api.yaml.parse("")', null],
		["api.yaml.stringify({ a: [1] })", "a:\n  - 1\n"],
		['api.html.toMarkdown("<p><strong>a</strong></p>")', "**a**"],
		["api.html.sanitize('<b onclick=\"x()\">a</b><script>x()</script>')", "<b>a</b>"],
	],
	"note:read": [
		["api.note.getPath()", { value: "Notes/Trip.md" }],
		["api.note.read()", { path: "Notes/Trip.md", frontmatter: FACTS.frontmatter, content: NOTE }],
	],
	"ui:notify": [['api.ui.notice("Hello", 0)', OK]],
	"vault:read": [
		['api.vault.read("Other.md")', { path: "Other.md", content: "tea" }],
		['api.vault.readFresh("./Other.md")', { path: "Other.md", content: "tea" }],
		['api.vault.readForEdit("Other.md")', { path: "Other.md", content: "tea", revision: /^\w+$/ }],
		['api.vault.readBinary("Work/data.bin")', { path: "Work/data.bin", base64: "AP8=" }],
		['api.vault.readMany(["Other.md"])', { files: [{ path: "Other.md", content: "tea" }] }],
		['api.vault.list("Work/")', { files: [folder("Work"), file("Work/data.bin", 2), file("Work/Log.md", 6)] }],
		['api.vault.list("Other.md")', { files: [file("Other.md", 3)] }],
		['api.vault.list("Nowhere")', { files: [] }],
		...["", "null", '""', '"/"'].map((root) => [`(await api.vault.list(${root})).files[0]`, folder("/")]),
		['api.vault.stat("Other.md")', file("Other.md", 3)],
		['api.vault.stat("Work")', folder("Work")],
		['api.vault.exists("Work")', { value: true }],
		['api.vault.exists("Other")', { value: false }],
		['api.vault.search("THREE")', { hits: [{ path: "Draft.md", line: 1, text: "three" }] }],
		[
			"api.vault.tasks()",
			{
				tasks: [
					{
						path: "Notes/Trip.md",
						line: 5,
						text: "pack #bag",
						status: " ",
						done: false,
						raw: "- [ ] pack #bag",
						tags: ["#bag"],
					},
				],
			},
		],
	],
	"metadata:read": [
		['api.metadata.query({ tag: "trip" })', { notes: [FACTS] }],
		[
			'api.metadata.query({ folder: "Notes", include: ["links", "backlinks", "headings"] })',
			{
				notes: [
					{
						...FACTS,
						links: ["Other.md"],
						unresolvedLinks: ["Nowhere"],
						backlinks: [],
						headings: [{ heading: "Plan", level: 1, line: 4 }],
					},
				],
			},
		],
		[`api.metadata.getFileCache(${TRIP})`, { value: (cache) => cache.headings[0].heading === "Plan" }],
		['api.metadata.getFileCache("Work/data.bin")', { value: null }],
		[`api.metadata.getAllTags(${TRIP})`, { tags: FACTS.tags }],
		['api.metadata.getAllTags("Work/data.bin")', { tags: null }],
		[`api.metadata.resolveSubpath(${TRIP}, "#Plan")`, { value: (found) => found.type === "heading" }],
		[`api.metadata.resolveSubpath(${TRIP}, "#None")`, { value: null }],
		['api.metadata.getFirstLinkpathDest("Trip", "Unwritten.md")', file("Notes/Trip.md")],
		['api.metadata.getFirstLinkpathDest("Nowhere", "Other.md")', null],
		[`api.metadata.fileToLinktext(${TRIP}, "Other.md")`, { value: "Trip" }],
		[`api.metadata.fileToLinktext(${TRIP}, "Other.md", { omitMdExtension: false })`, { value: "Trip.md" }],
		...[
			["getResolvedLinks", "Other.md"],
			["getUnresolvedLinks", "Nowhere"],
		].map(([method, target]) => [
			`api.metadata.${method}()`,
			{ links: { "Notes/Trip.md": { [target]: 1 }, "Other.md": {}, "Draft.md": {}, "Work/Log.md": {} } },
		]),
		[
			'api.frontmatter.getInfo("---\\na: 1\\n---\\nx")',
			{ value: { exists: true, frontmatter: "a: 1\n", from: 4, to: 9, contentStart: 13 } },
		],
		['api.frontmatter.parseAliases({ aliases: ["a"] })', { aliases: ["a"] }],
		["api.frontmatter.parseAliases(null)", { aliases: null }],
		['api.frontmatter.parseTags({ tags: ["a"] })', { tags: ["#a"] }],
		['api.frontmatter.parseStringArray({ k: ["a"] }, "k")', { value: ["a"] }],
		['api.frontmatter.parseEntry({ k: 0 }, "k")', { value: 0 }],
		['api.frontmatter.parseEntry({}, "k")', { value: null }],
	],
	"file-manager:read": [
		['api.fileManager.getNewFileParent("")', folder("/")],
		['api.fileManager.getNewFileParent("Other.md", "New.md")', folder("/")],
		[`api.fileManager.generateMarkdownLink(${TRIP}, "Other.md")`, { value: "[[Trip]]" }],
		[
			`api.fileManager.generateMarkdownLink(${TRIP}, "Other.md", { subpath: "#Plan", alias: "go" })`,
			{ value: "[[Trip#Plan|go]]" },
		],
	],
	"workspace:read": [
		["api.workspace.getActiveFile()", file("Draft.md")],
		["api.workspace.getLastOpenFiles()", { files: (paths) => paths.includes("Other.md") }],
		['api.workspace.getLeavesOfType("markdown")', { leaves: [DRAFT_LEAF] }],
		[
			"api.workspace.getActiveViewInfo()",
			{ value: { activeFile: file("Draft.md"), activeLeaf: DRAFT_LEAF, hasEditor: true } },
		],
		[
			"(await api.workspace.getLayout()).value.main.children",
			[
				{
					id: /./,
					type: "tabs",
					currentTab: 0,
					children: [{ id: /./, type: "leaf", state: { type: "markdown", state: { file: "Draft.md" } } }],
				},
			],
		],
	],
	"editor:read": [
		["api.editor.getValue()", { value: "one two\nthree" }],
		["api.editor.getSelection()", { value: "" }],
		["api.editor.getLine(1)", { value: "three" }],
		["api.editor.getRange(at(0, 4), at(1, 1))", { value: "two\nt" }],
		["api.editor.lineCount()", { value: 2 }],
		["api.editor.lastLine()", { value: 1 }],
		["api.editor.posToOffset(at(1, 1))", { value: 9 }],
		["api.editor.offsetToPos(9)", at(1, 1)],
		["api.editor.hasFocus()", { value: anyBoolean }],
		["api.editor.getCursor()", at(0, 0)],
		["api.editor.listSelections()", { selections: [{ anchor: at(0, 0), head: at(0, 0) }] }],
		["api.editor.getScrollInfo()", { value: { top: 0, left: 0 } }],
		["api.editor.wordAt(at(0, 5))", { value: { from: at(0, 4), to: at(0, 7) } }],
	],
	"editor:write": [
		'setValue("a\\nb")',
		'setLine(1, "c")',
		'replaceRange("d", at(0, 0), at(0, 1))',
		"setSelections([{ anchor: at(0, 0), head: at(0, 0) }], 0)",
		"setCursor(at(1, 1))",
		"setSelection(at(1, 0), at(1, 1))",
		'replaceSelection("e")',
		"undo()",
		"redo()",
		'exec("goStart")',
		"scrollTo(null, 0)",
		"scrollIntoView({ from: at(0, 0), to: at(0, 1) }, true)",
		"blur()",
		"focus()",
	].map((call) => [`api.editor.${call}`, OK]),
	"workspace:navigate": [
		['api.workspace.openFile("Other.md", { active: true, state: 1, more: 2 })', OK],
		['api.workspace.openLinkText("Trip#Plan", "Other.md", { newLeaf: "tab" })', OK],
		["api.workspace.newLeaf(null)", EMPTY_LEAF],
		['api.workspace.newLeaf({ type: "split", direction: "vertical" })', EMPTY_LEAF],
		["api.workspace.revealLeaf((await workspace.newLeaf()).id)", OK],
		["api.workspace.setActiveLeaf((await workspace.newLeaf()).id, { focus: true })", OK],
	],
	"vault:create": [
		[
			'api.vault.create("New/Deep/a.md", "é", { ctime: 1000, mtime: 2000 })',
			{ ...file("New/Deep/a.md"), stat: { size: 2, ctime: 1000, mtime: 2000 } },
		],
		['api.vault.createBinary("New/b.bin", "AQI=")', file("New/b.bin", 2)],
		['api.vault.createFolder("New/Empty/")', folder("New/Empty")],
		['api.vault.copy("Other.md", "New/c.md")', file("New/c.md", 3)],
		['api.vault.copy("Work", "New/Work")', folder("New/Work")],
	],
	"vault:modify": [
		['api.vault.modify("Work/Log.md", "# Log\\n1")', OK],
		['api.vault.append("Work/Log.md", "2\\n")', OK],
		['api.vault.edit("Work/Log.md", { heading: "Log", append: "3" })', { ok: true, revision: /^\w+$/ }],
		['api.frontmatter.replace("Work/Log.md", { a: 1, b: 2 })', OK],
		['api.frontmatter.patch("Work/Log.md", { a: null, c: true })', OK],
		['api.vault.modifyBinary("Work/data.bin", "/w==")', OK],
		['api.vault.appendBinary("Work/data.bin", "/g==")', OK],
	],
	"vault:move": [['api.fileManager.renameFile("Other.md", "Moved/Tea.md")', OK]],
	"vault:delete": [['api.fileManager.trashFile("New/Deep")', OK]],
	"storage:write": storageRows("storage"),
	"storage:global-write": storageRows("globalStorage"),
	"storage:read": [
		['api.storage.get("kept")', { value: null }],
		["api.storage.keys()", { keys: [] }],
	],
	"storage:global-read": [
		['api.globalStorage.get("kept")', { value: null }],
		["api.globalStorage.keys()", { keys: [] }],
	],
	[`network:request ${server.host}`]: [
		[
			`api.network.requestUrl("${server.url}/json")`,
			{ status: 200, headers: (it) => it["x-kind"] === "list", text: "[1]", json: [1], base64: "WzFd" },
		],
	],
});

/** These wait for a person, and have tests of their own. */
const QUESTIONS = ["ui.prompt", "ui.confirm", "ui.choose"];

/** A row is about the method that it names as `api.…`. */
function methodsByPermission(server) {
	const named = (rows) => new Set(rows.map(([expression]) => /api\.(\w+\.\w+)/.exec(expression)[1]));
	const entries = Object.entries(rowsByPermission(server)).map(([line, rows]) => [
		line.split(" ")[0],
		[...named(rows)],
	]);
	return { ...Object.fromEntries(entries), "ui:prompt": QUESTIONS };
}

appTest("every method gives its exact result", { files }, async (app, context) => {
	const server = await serveLocally(context, { "/json": (it) => it.setHeader("X-Kind", "list").end("[1]") });
	await app.edit("Other.md");
	await app.edit("Draft.md");
	for (const [permission, rows] of Object.entries(rowsByPermission(server))) {
		await context.test(permission.split(" ")[0], () =>
			checkCalls(app, permission, rows, { source: { path: "Notes/Trip.md" } }),
		);
	}

	assert.ok((await app.notices()).includes("Hello"));
	await app.closeNote();
	const encoded = (content) => Buffer.from(content).toString("base64");
	assert.deepEqual(await app.snapshot(), {
		...Object.fromEntries(["Notes", "Work", "New", "New/Empty", "New/Work", "Moved"].map((path) => [path, null])),
		"Notes/Trip.md": encoded(NOTE.replace("[[Other]]", "[[Tea]]")),
		"Moved/Tea.md": encoded("tea"),
		"Draft.md": encoded("d\ne"),
		"Work/Log.md": encoded("---\nb: 2\nc: true\n---\n# Log\n12\n3\n"),
		"Work/data.bin": encoded([255, 254]),
		"New/b.bin": encoded([1, 2]),
		"New/c.md": encoded("tea"),
		"New/Work/Log.md": encoded("# Log\n"),
		"New/Work/data.bin": encoded([0, 255]),
	});
});

appTest("every method has a row, and is refused without its own permission", { files }, async (app) => {
	const methods = methodsByPermission({ host: "", url: "" });
	assert.deepEqual(Object.values(methods).flat().sort(), (await methodNames(app)).sort());

	// No method takes this, so a different refusal shows that the arguments were read first.
	const call = (method) => `api.${method}([[]], [[]])`;
	const refusals = (permission) =>
		methods[permission].map((method) => [
			call(method),
			refused("missing-permission", new RegExp(`api\\.${method} .*// @permission ${permission}$`)),
		]);
	const all = [...Object.keys(methods), "vault:write-code", "output:render-rich"];
	await checkCalls(app, [], Object.keys(methods).flatMap(refusals));
	for (const permission of Object.keys(methods)) {
		const others = all.filter((other) => other !== permission);
		await checkCalls(app, others, refusals(permission));
	}

	const withAll = await outcomes(app, all, Object.values(methods).flat().map(call));
	assert.deepEqual(
		withAll.filter((outcome) => outcome?.failedWith && !/^(invalid-argument|no-editor)$/.test(outcome.failedWith)),
		[],
	);
});

const SHIFTING = { "b.md": "\ufeffB", "d/e.md": "E", "f.md": "F", "g.md": "G", "h.md": "H", "i.md": "I", "j.md": "J" };

appTest("a read after a listing gives its own file, in any order and after any change", { files: SHIFTING }, (app) => {
	const listThen = (change, paths) =>
		`(await vault.list(), await ${change}, Promise.all(${JSON.stringify(paths)}.map((path) => vault.read(path))))
			.then((files) => files.map((file) => file.content).join(""))`;
	return checkCalls(app, "vault:*", [
		[listThen("0", Object.keys(SHIFTING)), "BEFGHIJ"],
		[listThen("0", ["j.md", "b.md", "j.md", "d/e.md"]), "JBJE"],
		[listThen('vault.create("a.md", "A")', ["b.md", "a.md", "f.md"]), "BAF"],
		[listThen('vault.create("c.md", "C").then(() => vault.list())', ["f.md", "c.md"]), "FC"],
		[listThen('vault.modify("f.md", "X")', ["f.md", "g.md"]), "XG"],
		[listThen('fileManager.trashFile("a.md")', ["b.md", "g.md"]), "BG"],
		[listThen("0", ["d"]), refused("not-found", /is a folder/)],
	]);
});
