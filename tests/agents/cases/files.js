import { fails, revision } from "../run-case.js";

const UNASKED = ["--approval", "none"];
const PICTURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]);
const paths = (...list) => list.map((path) => ({ path }));

export const FILES = [
	{
		name: "list gives folders first, leaves out dot names and marks a cut",
		files: { "b.md": "bb", "A.md": "", "z/y/x.md": "", ".git/config": "" },
		steps: [
			["list", {}, { folder: "/", entries: [{ path: "z", kind: "folder" }, { path: "A.md" }, { size: 2 }] }],
			["list", { recursive: true }, { entries: paths("z", "z/y", "z/y/x.md", "A.md", "b.md"), truncated: false }],
			["list", { recursive: true, max_entries: 2 }, { entries: paths("z", "z/y"), truncated: true }],
			["list", { folder: "z" }, { entries: [{ path: "z/y", size: 0, revision: undefined }] }],
		],
	},
	{
		name: "stat gives a revision for a file only",
		files: { "F/a.md": "é" },
		steps: [
			["stat", { path: "F/a.md" }, { kind: "file", size: 2, revision: revision("é") }],
			["stat", { path: "F" }, { kind: "folder", size: 0, revision: undefined }],
		],
	},
	{
		name: "what is missing is NOT_FOUND",
		files: { "a.md": "" },
		flags: UNASKED,
		steps: [
			...["stat", "read", "delete", "metadata", "links", "attachment_read"].map((tool) => [tool, { path: "no.md" }]),
			...["copy", "move"].map((tool) => [tool, { source: "no.md", target: "b.md" }]),
			["delete", { path: "no.md", permanent: true }],
			["list", { folder: "no" }],
			["search", { query: "a", folder: "no" }],
			["edit", { path: "no.md", old_string: "a", new_string: "b" }],
			["frontmatter_update", { path: "no.md", patch: { a: 1 } }],
			["link_insert", { path: "a.md", target: "no.md" }],
			["attachment_add", { source_path: "no.png" }],
			["read", { path: "a.md/no.md" }],
		].map((step) => [...step, fails("NOT_FOUND", /no/)]),
	},
	{
		name: "bad arguments are INVALID_ARGUMENT, and name the argument",
		files: { "a.md": "" },
		steps: [
			["read", {}, fails("INVALID_ARGUMENT", /path/)],
			["read", { path: 1 }, fails("INVALID_ARGUMENT", /path/)],
			["write", { path: "a.md", content: "x", ifMatch: "x" }, fails("INVALID_ARGUMENT", /ifMatch/)],
			["teleport", {}, fails("INVALID_ARGUMENT", /teleport/)],
		],
	},
	{
		name: "either Unicode form of a name finds the file",
		files: { "Cafe\u0301/e\u0301.md": "a", "Thé.md": "b" },
		steps: [
			["read", { path: "Café/é.md" }, { lines: [{ text: "a" }] }],
			["append", { path: "Café/é.md", content: "1" }],
			["write", { path: "The\u0301.md", content: "2" }],
			["write", { path: "Café/new.md", content: "3" }],
			["list", { folder: "Café" }, { entries: [{}, {}] }],
		],
		changes: { "Cafe\u0301/e\u0301.md": "a1", "Thé.md": "2", "Cafe\u0301/new.md": "3" },
	},
	{
		name: "a name in another letter case is pointed out, and never doubled",
		files: { "Note.md": "a" },
		steps: [
			["read", { path: "note.md" }, fails("NOT_FOUND", /"Note.md"/)],
			["write", { path: "note.md", content: "b" }, fails("ALREADY_EXISTS", /"Note.md"/)],
		],
	},
	{
		name: "mkdir makes parents, and takes an existing folder but not a file",
		files: { "a.md": "" },
		steps: [
			["mkdir", { path: "x/y" }, { path: "x/y", created: true }],
			["mkdir", { path: "x/y" }, { created: true, undoId: undefined }],
			["stat", { path: "x/y" }, { kind: "folder" }],
			["mkdir", { path: "a.md" }, fails("ALREADY_EXISTS")],
		],
	},
	{
		name: "copy and move replace a file only with its revision",
		files: { "a.md": "a", "b.md": "b", "c.md": "c", "F/i.png": PICTURE },
		steps: [
			...["copy", "move"].flatMap((tool) => [
				[tool, { source: "a.md", target: "b.md" }, fails("ALREADY_EXISTS")],
				[tool, { source: "a.md", target: "b.md", if_match: revision("a") }, fails("CONFLICT")],
				[tool, { source: "a.md", target: "F", if_match: revision("") }, fails("CONFLICT")],
				[tool, { source: "F", target: "F/inside" }, fails("INVALID_ARGUMENT")],
			]),
			["copy", { source: "a.md", target: "b.md", if_match: revision("b") }, { revision: revision("a") }],
			["move", { source: "a.md", target: "c.md", if_match: revision("c") }, { path: "c.md", kind: "file" }],
			["undo", {}, { undone: true }],
			["copy", { source: "F", target: "x/G" }, { path: "x/G", kind: "folder" }],
		],
		changes: { "b.md": "a", "x/G/i.png": PICTURE },
	},
	{
		name: "delete keeps a copy even if permanent, and undo puts it back where it was",
		files: { "F/G/a.md": "a", "F/i.png": PICTURE, "b.md": "b" },
		flags: UNASKED,
		steps: [
			["delete", { path: "F", permanent: true }, { deleted: true, permanent: false, trash: /^\.trash\/gatehouse\// }],
			["stat", { path: "F" }, fails("NOT_FOUND")],
			["undo", {}, { undone: true }],
			["delete", { path: "b.md", if_match: revision("other") }, fails("CONFLICT")],
			["delete", { path: "b.md", if_match: revision("b") }, { path: "b.md" }],
		],
		changes: { "b.md": null },
	},
	{
		name: "undo goes back change by change, and stops at someone else's",
		files: { "a.md": "0", "b.md": "0" },
		steps: [
			["undo", {}, fails("NOT_FOUND")],
			["write", { path: "b.md", content: "1" }],
			["write", { path: "a.md", content: "1" }],
			["write", { path: "x/new.md", content: "2" }],
			["undo", {}, { undone: true }],
			["stat", { path: "x" }, fails("NOT_FOUND")],
			["undo", {}, { undone: true }],
			{ owner: { "b.md": "mine" } },
			["undo", {}, fails("CONFLICT", /"b.md"/)],
			["undo", { id: "0000000000000-00000000" }, fails("NOT_FOUND")],
		],
		changes: { "b.md": "mine" },
	},
	{
		name: "attachments get a free name and a link",
		files: { "In/i.png": PICTURE, "a.md": "" },
		steps: [
			["attachment_add", { source_path: "In/i.png", target_name: "cat" }, { link: "![[cat.png]]", bytes: 6 }],
			[
				"attachment_add",
				{ base64: PICTURE.toString("base64"), media_type: "image/png", display_name: "cat.png" },
				{ path: "Attachments/cat-1.png", mediaType: "image/png", revision: revision(PICTURE) },
			],
			["attachment_read", { path: "In/i.png" }, { bytes: 6, mediaType: "image/png", attachment: null }],
			["attachment_read", { path: "a.md", publish_image: true }, fails("INVALID_ARGUMENT")],
			["attachment_add", {}, fails("INVALID_ARGUMENT")],
			["attachment_add", { base64: "?" }, fails("INVALID_ARGUMENT")],
			["attachment_add", { source_path: "In/i.png", target_name: "../x.png" }, fails("INVALID_ARGUMENT")],
		],
		changes: { "Attachments/cat.png": PICTURE, "Attachments/cat-1.png": PICTURE },
	},
	{
		name: "the size limits count the result, and name their option",
		files: { "a.md": "a".repeat(1000), "big.md": "b".repeat(1025) },
		flags: ["--max-text-bytes", "1024", "--max-attachment-bytes", "1024"],
		steps: [
			["read", { path: "big.md" }, fails("TOO_LARGE", /--max-text-bytes/)],
			["append", { path: "a.md", content: "a".repeat(25) }, fails("TOO_LARGE")],
			["stat", { path: "big.md" }, { size: 1025, revision: undefined }],
			["attachment_add", { source_path: "big.md" }, fails("TOO_LARGE", /--max-attachment-bytes/)],
			["search", { query: "b" }, { hits: [], skipped: { count: 1, paths: ["big.md"] } }],
		],
	},
];
