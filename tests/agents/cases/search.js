import { fails } from "../run-case.js";

const hits = (...paths) => ({ hits: paths.map((path) => ({ path })) });

export const SEARCH = [
	{
		name: "search gives every matching line, or path",
		files: { "a.md": "Tea\nno\r\nmore tea (1)\r\n", "F/tea.txt": "tea", "F2/b.md": "tea" },
		steps: [
			["search", { query: "tea" }, { ...hits("F/tea.txt", "F2/b.md", "a.md", "a.md"), nextCursor: undefined }],
			["search", { query: "(1)" }, { hits: [{ path: "a.md", lineNumber: 3, line: "more tea (1)" }] }],
			["search", { query: "^MORE.*\\)$", mode: "regex" }, { hits: [{ lineNumber: 3 }] }],
			["search", { query: "TEA", mode: "path" }, { hits: [{ lineNumber: 0, line: "F/tea.txt" }] }],
			["search", { query: "tea", folder: "F" }, hits("F/tea.txt")],
			["search", { query: "", extensions: ["txt"] }, hits("F/tea.txt")],
		],
	},
	{
		name: "search folds case and Unicode form in every script",
		files: { "a.md": "ПРИВЕТ\nΟΔΟΣ\nStraße\nCAFE\u0301\nԲԱՐԵՒ\n𐐀\n笔记\n" },
		steps: [
			...["привет", "οδος", "straße", "café", "բարեւ", "𐐨", "笔记"].flatMap((query, index) =>
				["literal", "regex"].map((mode) => ["search", { query, mode }, { hits: [{ lineNumber: index + 1 }] }]),
			),
			["search", { query: "STRASSE" }, { hits: [{ line: "Straße" }] }],
		],
	},
	{
		name: "search knows a tag from text that looks like one",
		files: {
			"body.md": "tea #foo",
			"code.md": "tea `#foo`",
			"longer.md": "tea #foobar",
			"nested.md": "tea #Foo/bar #b",
			"property.md": "---\ntags: [foo]\nrating: 5\ndone: true\n---\ntea",
		},
		steps: [
			["search", { query: "tea", tags: ["foo"] }, hits("body.md", "nested.md", "property.md")],
			["search", { query: "", tags: ["#foo", "b"] }, hits("nested.md")],
			["search", { query: "", properties: { rating: 5, done: true } }, hits("property.md")],
			["search", { query: "", properties: { "file.size": 8 } }, hits("body.md")],
			["search", { query: "", properties: { rating: 4 } }, hits()],
		],
	},
	{
		name: "search sees an edit made just before it",
		files: { "a.md": "pears" },
		steps: [
			["search", { query: "pears" }, hits("a.md")],
			{ owner: { "a.md": "plums", "F/b.md": "plums" } },
			["search", { query: "plums" }, hits("F/b.md", "a.md")],
			["search", { query: "pears" }, hits()],
		],
		changes: { "a.md": "plums", "F/b.md": "plums" },
	},
	{
		name: "search numbers lines as read does, and shows the match in a long one",
		files: { "a.md": `a\rb\n${"x".repeat(900)} tea\n${"x".repeat(3000)} tea` },
		steps: [
			...["literal", "regex"].map((mode) => [
				"search",
				{ query: "tea", mode },
				{
					hits: [
						{ lineNumber: 2, line: /^x{900} tea$/ },
						{ lineNumber: 3, line: /^…x+ tea$/ },
					],
				},
			]),
			["search", { query: "я".repeat(2000) }, hits()],
			["search", { query: "a".repeat(2001) }, fails("INVALID_ARGUMENT", /2000/)],
		],
	},
	{
		name: "a bad regex or cursor is refused, and a costly regex is not costly",
		files: { "a.md": "a".repeat(5000) },
		steps: [
			...["(", "(?=a)b", "(a)\\1", "a{999}{999}{999}"].map((query) => [
				"search",
				{ query, mode: "regex" },
				fails("INVALID_ARGUMENT", /query/),
			]),
			["search", { query: "a", cursor: "nonsense" }, fails("INVALID_ARGUMENT", /cursor/)],
			["search", { query: "(a+)+b", mode: "regex" }, hits()],
			["search", { query: "^a", mode: "regex" }, { hits: [{ line: /^a{1,1000}…$/ }] }],
		],
	},
];
