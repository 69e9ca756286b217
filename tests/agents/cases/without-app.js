// What holds only while Obsidian is closed: then nobody can be asked, and the program mends links itself.
import { fails, settings } from "../run-case.js";
import { undone } from "./moves.js";

const CODE = "```dataviewjs\nalert(1)\n```\n";
const linkFormat = (newLinkFormat) => ({ ".obsidian/app.json": JSON.stringify({ newLinkFormat }) });
const canvas = (file, text) =>
	JSON.stringify({
		nodes: [
			{ type: "file", file },
			{ type: "text", text },
		],
	});
const latin1 = (text) => Buffer.from(text, "latin1");

const MOVED = [
	{
		name: "a canvas that moves with its folder keeps its cards",
		files: { "F/B.md": "", "F/Map.canvas": canvas("F/B.md", '"é"\n[[F/B|b]] `[[F/B]]`') },
		steps: [["move", { source: "F", target: "G" }]],
		changes: {
			"F/B.md": null,
			"F/Map.canvas": null,
			"G/B.md": "",
			"G/Map.canvas": canvas("G/B.md", '"é"\n[[G/B|b]] `[[F/B]]`'),
		},
	},
	{
		name: "a canvas that moves keeps its relative links",
		files: { "A.md": "", "F/Map.canvas": canvas("A.md", "[a](../A.md)") },
		steps: [["move", { source: "F", target: "G/H" }, { updatedNotes: ["G/H/Map.canvas"] }]],
		changes: { "F/Map.canvas": null, "G/H/Map.canvas": canvas("A.md", "[a](../../A.md)") },
	},
	{
		name: "a quote in the new name does not break the properties that link to it",
		files: { "B.md": "", "A.md": "---\na: '[[B]]'\nb: \"[b](B.md)\"\n---\n[[B]]" },
		steps: [
			["move", { source: "B.md", target: "Bob's.md" }],
			["metadata", { path: "A.md" }, { frontmatter: { a: "[[Bob's]]" }, links: ["Bob's", "Bob's.md", "Bob's"] }],
		],
		changes: { "B.md": null, "Bob's.md": "", "A.md": "---\na: '[[Bob''s]]'\nb: \"[b](Bob's.md)\"\n---\n[[Bob's]]" },
	},
	{
		name: "move finds links that are escaped, in footnotes, or among bytes that are not UTF-8",
		files: {
			"It's é.md": "",
			"A.md": "---\na: '[[It''s é]]'\n---\n",
			"F.md": "[^1]\n\n[^1]: [t](/It%27s%20%C3%A9.md)",
			"L.md": latin1("\xe9 [t](It's%20e%CC%81.md)"),
		},
		steps: [["move", { source: "It's é.md", target: "B.md" }]],
		changes: {
			"It's é.md": null,
			"B.md": "",
			"A.md": "---\na: '[[B]]'\n---\n",
			"F.md": "[^1]\n\n[^1]: [t](/B.md)",
			"L.md": latin1("\xe9 [t](B.md)"),
		},
	},
	{
		name: "move mends the definitions of reference-style links, which are not listed as links",
		files: {
			"A.md": '[t][b] ![i]\n\n[b]: F/B%20x.md#H "title"\r\n[i]: <F/B x.md>\n\n```\n[c]: F/B%20x.md\n```\n',
			"E.md": "[unused]: F/%42%20x.md",
			"F/B x.md": "[a]\n\n[a]: ../A.md",
		},
		steps: [
			["links", { path: "A.md" }, { outgoing: [], backlinks: [] }],
			["move", { source: "F/B x.md", target: "G/H/C y.md" }, { updatedNotes: ["A.md", "E.md", "G/H/C y.md"] }],
		],
		changes: {
			"A.md": '[t][b] ![i]\n\n[b]: G/H/C%20y.md#H "title"\r\n[i]: <G/H/C y.md>\n\n```\n[c]: F/B%20x.md\n```\n',
			"E.md": "[unused]: G/H/C%20y.md",
			"F/B x.md": null,
			"G/H/C y.md": "[a]\n\n[a]: ../../A.md",
		},
	},
	{
		name: "in a vault of relative links, they stay relative",
		files: { ...linkFormat("relative"), "A.md": "[b](B.md) [c](x/C.md)", "B.md": "[c](x/C.md)", "x/C.md": "" },
		steps: [["move", { source: "B.md", target: "y/B.md" }]],
		changes: { "A.md": "[b](y/B.md) [c](x/C.md)", "B.md": null, "y/B.md": "[c](../x/C.md)" },
	},
	{
		name: "in a vault of whole paths, they stay whole",
		files: { ...linkFormat("absolute"), "x/A.md": "[[B]]", "B.md": "" },
		steps: [["move", { source: "B.md", target: "x/B.md" }]],
		changes: { "x/A.md": "[[x/B]]", "B.md": null, "x/B.md": "" },
	},
	{
		name: "a move writes no hidden folder's name into a note that the agent can read",
		files: { "Diary/x.md": "", "A.md": "[[x]] [t](./Diary/x.md)", "B.md": "" },
		flags: ["--hide", "Diary"],
		steps: [["move", { source: "B.md", target: "x.md" }, { updatedNotes: [] }]],
		changes: { "B.md": null, "x.md": "" },
	},
];

const needsApproval = (flag) => fails("DENIED", new RegExp(`a\\.md.*--approval ${flag}`));

export const WITHOUT_APP = [
	...MOVED,
	...MOVED.map(undone),
	...[
		["a read-only note", { files: settings({ readOnlyFolders: ["Law"] }) }, /Law.a.md.*read-only/],
		["a note outside --write-in", { flags: ["--write-in", "In"] }, /Law.a.md.*--write-in/],
	].map(([what, { files, flags }, message]) => ({
		name: `a move that would draw the link of ${what} from a namesake is refused`,
		files: { ...files, "Law/a.md": "[[N]]", "deep/er/N.md": "n", "In/B.md": "b" },
		flags,
		steps: [["move", { source: "In/B.md", target: "In/N.md" }, fails("PROTECTED_PATH", message)]],
	})),
	{
		name: "a move to a name that a wikilink cannot spell changes nothing",
		files: { "A.md": "[[B]]", "B.md": "" },
		steps: [
			["move", { source: "B.md", target: "F/C#.md" }, fails("INVALID_ARGUMENT", /wikilink/)],
			["stat", { path: "F" }, fails("NOT_FOUND")],
		],
	},
	{
		name: "by default, deleting and writing code need approval",
		files: { "a.md": "a", "code.md": CODE },
		steps: [
			["delete", { path: "a.md" }, needsApproval("none")],
			["append", { path: "a.md", content: `\n${CODE}` }, needsApproval("none")],
			["copy", { source: "code.md", target: "F/a.md" }, needsApproval("none")],
			["append", { path: "a.md", content: "b" }],
		],
		changes: { "a.md": "ab" },
	},
	{
		name: "--approval none lets code be written",
		files: {},
		flags: ["--approval", "none"],
		steps: [["write", { path: "a.md", content: CODE }]],
		changes: { "a.md": CODE },
	},
	{
		name: "--approval writes asks before every change",
		files: { "a.md": "a" },
		flags: ["--approval", "writes"],
		steps: [
			...[
				["write", { path: "a.md", content: "b" }],
				["append", { path: "a.md", content: "b" }],
				["edit", { path: "a.md", old_string: "a", new_string: "b" }],
				["frontmatter_update", { path: "a.md", patch: { b: 1 } }],
				["link_insert", { path: "a.md", target: "a.md" }],
				["mkdir", { path: "F/a.md" }],
				["copy", { source: "a.md", target: "b.md" }],
				["move", { source: "a.md", target: "b.md" }],
				["attachment_add", { source_path: "a.md" }],
			].map((step) => [...step, needsApproval("dangerous")]),
			["delete", { path: "a.md" }, needsApproval("none")],
			["read", { path: "a.md" }],
		],
	},
	{
		name: "--approval all asks before reading too",
		files: { "a.md": "a" },
		flags: ["--approval", "all"],
		steps: [
			["read", { path: "a.md" }, needsApproval("dangerous")],
			["search", { query: "a" }, fails("DENIED")],
		],
	},
	{
		name: "the editor tools say that they need Obsidian",
		files: { "a.md": "" },
		steps: [
			["status", {}, { configured: true, channel: "fs", companion: false }],
			["active", {}, { active: false, error: /not running/ }],
			...["inline_edit", "open", "commands_list", "command", "notice", "run_script"].map((tool) => [
				tool,
				{},
				fails("UNREACHABLE"),
			]),
		],
	},
	{
		name: "--mode companion does nothing without Obsidian",
		files: { "a.md": "" },
		flags: ["--mode", "companion"],
		steps: [["write", { path: "a.md", content: "b" }, fails("UNREACHABLE")]],
	},
	{
		name: "a folder is hidden from the moment the settings say so, and damaged settings close the vault",
		files: { "Diary/x.md": "secret", "a.md": "" },
		steps: [
			["search", { query: "secret" }, { hits: [{}] }],
			{ owner: settings({ hiddenFolders: ["Diary"] }) },
			["search", { query: "secret" }, { hits: [] }],
			...["", '{"hiddenFolders": ["Dia', '{"hiddenFolders": "Diary"}', '{"version": 2}', latin1("\xff")].flatMap(
				(text) => [
					{ owner: { ".obsidian/plugins/gatehouse/data.json": text } },
					["search", { query: "secret" }, fails("IO", /cannot read its settings/)],
					["write", { path: "a.md", content: "b" }, fails("IO", /cannot read its settings/)],
					["status", {}, { channel: "none", detail: /cannot read its settings/ }],
				],
			),
			{ owner: settings({}) },
			["read", { path: "Diary/x.md" }],
		],
	},
	{
		name: "a folder rule that names no folder closes the vault",
		files: { "Diary/x.md": "" },
		flags: ["--hide", "/home/me/Vault/Diary"],
		steps: [["read", { path: "Diary/x.md" }, fails("NOT_CONFIGURED", /^--hide takes/)]],
	},
];
