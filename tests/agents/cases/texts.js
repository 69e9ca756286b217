import { fails, revision } from "../run-case.js";

const LATIN_1 = Buffer.from("caf\xe9\n", "latin1");
const TRIP = "# Trip\n## Café ☕\nold\n## Day\nold\n";

export const TEXTS = [
	{
		name: "read gives numbered lines, a part at a time",
		files: { "a.md": "one\r\ntwo\nthree\n" },
		steps: [
			["read", { path: "a.md", limit: 1 }, { totalLines: 4, lines: [{ number: 1, text: "one\r" }], nextOffset: 2 }],
			["read", { path: "a.md", offset: 3 }, { lines: [{ text: "three" }, { text: "" }], nextOffset: undefined }],
			["read", { path: "a.md", offset: 9 }, { lines: [], revision: revision("one\r\ntwo\nthree\n") }],
		],
	},
	{
		name: "read_many gives each file its own outcome",
		files: { "a.md": "a" },
		steps: [
			[
				"read_many",
				{ paths: ["no.md", "a.md", "../a.md"] },
				{ files: [{ error: /^NOT_FOUND/ }, { content: "a", revision: revision("a") }, { error: /^INVALID_PATH/ }] },
			],
			["read_many", { paths: Array(101).fill("a.md") }, fails("TOO_LARGE")],
		],
	},
	{
		name: "write and append make missing files and folders",
		files: {},
		steps: [
			["write", { path: "x/y/a.md", content: "é" }, { path: "x/y/a.md", size: 2, revision: revision("é") }],
			["append", { path: "b.md", content: "1" }],
			["append", { path: "b.md", content: "2", if_match: revision("1") }, { revision: revision("12") }],
			["append", { path: "b.md", content: "3", if_match: revision("1") }, fails("CONFLICT")],
			["write", { path: "c.md", content: "", if_match: revision("") }, fails("CONFLICT")],
			["write", { path: "x", content: "" }, fails("ALREADY_EXISTS")],
		],
		changes: { "x/y/a.md": "é", "b.md": "12" },
	},
	{
		name: "a write from a stale read is refused, even without if_match",
		files: { "a.md": "tea" },
		steps: [
			["read", { path: "a.md" }],
			{ owner: { "a.md": "tea and milk" } },
			["write", { path: "a.md", content: "coffee" }, fails("CONFLICT")],
			["append", { path: "a.md", content: "!" }],
			["write", { path: "a.md", content: "coffee" }, fails("CONFLICT")],
		],
		changes: { "a.md": "tea and milk!" },
	},
	{
		name: "a stale read stays stale through a failed read or a move",
		files: { "a.md": "tea" },
		steps: [
			["read", { path: "a.md" }],
			{ owner: { "a.md": "tea and milk" } },
			["read", { path: "a.md", heading: "Nowhere" }, fails("NOT_FOUND")],
			["write", { path: "a.md", content: "coffee" }, fails("CONFLICT")],
			["move", { source: "a.md", target: "b.md" }],
			["write", { path: "b.md", content: "coffee" }, fails("CONFLICT")],
		],
		changes: { "a.md": null, "b.md": "tea and milk" },
	},
	{
		name: "a note that appeared after the agent found it missing is not overwritten",
		files: {},
		steps: [
			["read", { path: "a.md" }, fails("NOT_FOUND")],
			["read_many", { paths: ["b.md", "c.md"] }],
			{ owner: { "a.md": "mine", "b.md": "mine", "d.md": "mine" } },
			["write", { path: "a.md", content: "new" }, fails("CONFLICT")],
			["write", { path: "b.md", content: "new" }, fails("CONFLICT")],
			["write", { path: "d.md", content: "new", if_match: "none" }, fails("CONFLICT")],
			["append", { path: "c.md", content: "draft" }],
			["write", { path: "c.md", content: "new" }],
		],
		changes: { "a.md": "mine", "b.md": "mine", "c.md": "new", "d.md": "mine" },
	},
	{
		name: "a failed edit counts lines from 1, in the whole note",
		files: { "a.md": TRIP },
		steps: [
			["edit", { path: "a.md", old_string: "old", new_string: "" }, fails("CONFLICT", /line 3 "old", line 5 "old"/)],
			["edit", { path: "a.md", heading: "Day", old_string: "OLD", new_string: "" }, fails("NOT_FOUND", /line 5 "old"/)],
		],
	},
	{
		name: "properties are not put where they would do harm",
		files: { "a.md": "--- \na: 1\n---\n", "b.canvas": "{}" },
		steps: [
			["frontmatter_update", { path: "a.md", patch: { a: 2 } }, fails("INVALID_ARGUMENT", /blank space .* line 1/)],
			["frontmatter_update", { path: "b.canvas", patch: { a: 2 } }, fails("INVALID_ARGUMENT", /Markdown/)],
		],
	},
	{
		name: "an agent's own edits do not make its read stale",
		files: { "a.md": "tea" },
		steps: [
			["read", { path: "a.md" }],
			["append", { path: "a.md", content: "!" }],
			["write", { path: "a.md", content: "coffee" }],
			["undo", {}],
			["write", { path: "a.md", content: "cocoa" }],
		],
		changes: { "a.md": "cocoa" },
	},
	{
		name: "edit inserts literally, and does not guess",
		files: { "a.md": "x y\r\ny\r\n" },
		steps: [
			["edit", { path: "a.md", old_string: "x", new_string: "$$a+b$$ $&" }, { count: 1 }],
			["edit", { path: "a.md", old_string: "y", new_string: "z" }, fails("CONFLICT", /replace_all/)],
			["edit", { path: "a.md", old_string: "", new_string: "z" }, fails("NOT_FOUND")],
			["edit", { path: "a.md", old_string: "q", new_string: "z" }, fails("NOT_FOUND")],
			["edit", { path: "a.md", old_string: "y\n", new_string: "z\n", replace_all: true }, { count: 2 }],
		],
		changes: { "a.md": "$$a+b$$ $& z\r\nz\r\n" },
	},
	{
		name: "reading and editing by heading",
		files: { "a.md": TRIP },
		steps: [
			["append", { path: "a.md", heading: "Café ☕", content: "new" }],
			["append", { path: "a.md", heading: "Nowhere", content: "new" }, fails("NOT_FOUND", /Trip.*Café ☕.*Day/)],
			["read", { path: "a.md", heading: "Trip > Café ☕" }, { lines: [{ number: 3, text: "old" }, { text: "new" }] }],
			["edit", { path: "a.md", heading: "Day", old_string: "old", new_string: "late" }, { count: 1 }],
		],
		changes: { "a.md": "# Trip\n## Café ☕\nold\nnew\n## Day\nlate\n" },
	},
	{
		name: "new lines end as the file's do, and a changed line keeps its own ending",
		files: { "crlf.md": "a\r\n", "mixed.md": "a\r\nb\nc\r\n" },
		steps: [
			["append", { path: "crlf.md", content: "b\nc\r\n" }],
			["edit", { path: "mixed.md", old_string: "b\nc\n", new_string: "B\nC\n" }],
		],
		changes: { "crlf.md": "a\r\nb\r\nc\r\n", "mixed.md": "a\r\nB\nC\r\n" },
	},
	{
		name: "bytes that are not UTF-8 are kept",
		files: { "a.md": LATIN_1 },
		steps: [
			["read", { path: "a.md" }, fails("INVALID_ARGUMENT", /UTF-8/)],
			["edit", { path: "a.md", old_string: "caf", new_string: "x" }, fails("INVALID_ARGUMENT", /UTF-8/)],
			["frontmatter_update", { path: "a.md", patch: { a: 1 } }, fails("INVALID_ARGUMENT", /UTF-8/)],
			["search", { query: "caf" }, { hits: [{ line: "caf\ufffd" }] }],
			["append", { path: "a.md", content: "more" }],
		],
		changes: { "a.md": Buffer.concat([LATIN_1, Buffer.from("more")]) },
	},
	{
		name: "properties keep their types, comments, order, BOM and CRLF",
		files: {
			"a.md": '\ufeff---\r\n# top\r\nz: "007" # why\r\ndone: false\r\nold: 1\r\nday: 2024-01-02\r\n---\r\nx\r\n',
		},
		steps: [
			[
				"frontmatter_update",
				{ path: "a.md", patch: { done: true, code: "1", none: null }, remove: ["old"] },
				{ frontmatter: { z: "007", done: true, old: undefined, day: "2024-01-02", code: "1", none: null } },
			],
		],
		changes: {
			"a.md":
				'\ufeff---\r\n# top\r\nz: "007" # why\r\ndone: true\r\nday: 2024-01-02\r\ncode: "1"\r\nnone:\r\n---\r\nx\r\n',
		},
	},
	{
		name: "malformed properties are left alone, and the line is named",
		files: { "a.md": "---\na: 1\nb: c: d\n---\n" },
		steps: [["frontmatter_update", { path: "a.md", patch: { a: 2 } }, fails("INVALID_ARGUMENT", /line 3/)]],
	},
];
