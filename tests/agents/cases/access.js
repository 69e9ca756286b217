import { fails, settings } from "../run-case.js";

const DIARY = { "Diary/x.md": "secret [[Open]]", "Open.md": "open", "Inbox/a.md": "a" };
const DIARY_IS_HIDDEN = [
	...["Diary/x.md", "diary/x.md", "Diary/none.md"].map((path) => [
		"read",
		{ path },
		fails("NOT_FOUND", /^(?!.*There is)/),
	]),
	["read_many", { paths: ["Diary/x.md"] }, { files: [{ content: undefined, error: /^NOT_FOUND/ }] }],
	[
		"list",
		{ recursive: true },
		{ entries: [{ path: "Inbox" }, { path: "Inbox/a.md" }, { path: "Open.md" }], skipped: [] },
	],
	["list", { folder: "Diary" }, fails("NOT_FOUND")],
	["search", { query: "secret" }, { hits: [], skipped: undefined }],
	["search", { query: "diary", mode: "path" }, { hits: [] }],
	["links", { path: "Open.md" }, { backlinks: [] }],
	["link_resolve", { link: "x" }, { exists: false }],
	["copy", { source: "Diary/x.md", target: "Inbox/x.md" }, fails("NOT_FOUND")],
	["move", { source: "Diary", target: "Inbox/D" }, fails("NOT_FOUND")],
	["attachment_add", { source_path: "Diary/x.md" }, fails("NOT_FOUND")],
	["link_insert", { path: "Inbox/a.md", target: "Diary/x.md" }, fails("NOT_FOUND")],
	["write", { path: "Diary/x.md", content: "" }, fails("PROTECTED_PATH")],
	["write", { path: "Diary/none.md", content: "" }, fails("PROTECTED_PATH")],
];

export const ACCESS = [
	{
		name: "a path is spelled in one way, and dot names are private",
		files: { "a.md": "", ".git/config": "x" },
		steps: [
			...["", "/a.md", "a.md/", "x//a.md", "./a.md", "../a.md", "x\\a.md", "C:a.md", "a\0.md"].flatMap((path) => [
				["read", { path }, fails("INVALID_PATH")],
				["write", { path, content: "x" }, fails("INVALID_PATH")],
			]),
			...[".git/config", ".obsidian/app.json", "x/.a.md", ".trash/gatehouse"].flatMap((path) => [
				["stat", { path }, fails("PROTECTED_PATH")],
				["copy", { source: "a.md", target: path }, fails("PROTECTED_PATH")],
			]),
		],
	},
	{
		name: "a folder that the settings hide is not there",
		files: { ...DIARY, ...settings({ hiddenFolders: ["Diary"] }) },
		steps: DIARY_IS_HIDDEN,
	},
	{
		name: "a folder that --hide names is not there",
		files: DIARY,
		flags: ["--hide", "Diary/"],
		steps: DIARY_IS_HIDDEN,
	},
	{
		name: "trying names in links does not find hidden notes",
		files: { ...DIARY, "Try.md": "[[x]] [[y]] [[Diary/x]] [[Diary/y]]" },
		flags: ["--hide", "Diary"],
		steps: [["links", { path: "Try.md" }, { outgoing: [{ target: undefined }, {}], unresolved: ["x", "y"] }]],
	},
	{
		name: "a new link does not show whether its file has a hidden namesake",
		files: { ...DIARY, "Try.md": "", "F/x.md": "", "F/y.md": "", "F/z.png": "", "F/z.png.md": "" },
		flags: ["--hide", "Diary"],
		steps: ["x", "y", "z.png"].map((name) => ["link_insert", { path: "Try.md", target: `F/${name}.md` }]),
		changes: { "Try.md": "[[F/x]][[F/y]][[F/z.png.md]]" },
	},
	{
		name: "--write-in refuses a move that would change a note outside it",
		files: { "In box, new/a.md": "", "In box, new/b.md": "", "Open.md": "[[a]]" },
		flags: ["--write-in", "In box, new"],
		steps: [
			["move", { source: "In box, new/a.md", target: "In box, new/c.md" }, fails("PROTECTED_PATH", /"Open.md"/)],
			["move", { source: "In box, new/b.md", target: "In box, new/c.md" }],
		],
		changes: { "In box, new/b.md": null, "In box, new/c.md": "" },
	},
	{
		name: "a move mends a hidden note's link without naming it",
		files: DIARY,
		flags: ["--hide", "Diary"],
		steps: [["move", { source: "Open.md", target: "New.md" }, { updatedNotes: [] }]],
		changes: { "Open.md": null, "New.md": "open", "Diary/x.md": "secret [[New]]" },
	},
	{
		name: "a folder that holds a hidden one stays where it is",
		files: { "F/Diary/x.md": "secret", "F/a.md": "a" },
		flags: ["--hide", "F/Diary", "--approval", "none"],
		steps: [
			["move", { source: "F", target: "G" }, fails("PROTECTED_PATH")],
			["delete", { path: "F" }, fails("PROTECTED_PATH")],
			["copy", { source: "F", target: "G" }],
		],
		changes: { "G/a.md": "a" },
	},
	{
		name: "--write-in allows changes in that folder only",
		files: DIARY,
		flags: ["--write-in", "Inbox/", "--approval", "none"],
		steps: [
			...[
				["write", { path: "Inbox2/a.md", content: "" }],
				["append", { path: "Open.md", content: "x" }],
				["mkdir", { path: "New" }],
				["delete", { path: "Open.md" }],
				["move", { source: "Open.md", target: "Inbox/Open.md" }],
				["move", { source: "Inbox/a.md", target: "a.md" }],
				["attachment_add", { source_path: "Open.md" }],
			].map((step) => [...step, fails("PROTECTED_PATH", /--write-in allows: "Inbox/)]),
			["copy", { source: "Open.md", target: "Inbox/b.md" }],
		],
		changes: { "Inbox/b.md": "open" },
	},
	{
		name: "--read-only refuses every change",
		files: { "a.md": "a" },
		flags: ["--read-only", "--approval", "none"],
		steps: [
			..."write edit append mkdir copy move delete undo frontmatter_update link_insert attachment_add"
				.split(" ")
				.map((tool) => [tool, { path: "a.md", content: "b" }, fails("DENIED", /read-only/)]),
			["read", { path: "a.md" }, { lines: [{ text: "a" }] }],
		],
	},
];
