import { fails, revision } from "../run-case.js";

const NOTE = "---\ntags: [top]\n---\n# One\n#body `#no` [[B#H|b]] ![[i.png]] ^id\n## Two\n[c](F/C%20D.md) [[None]]\n";

export const KNOWLEDGE = [
	{
		name: "metadata and links read a note as Obsidian does",
		files: { "A.md": NOTE, "B.md": "`[[A]]`", "F/C D.md": "[[a]]", "i.png": "" },
		steps: [
			[
				"metadata",
				{ path: "A.md" },
				{
					revision: revision(NOTE),
					frontmatter: { tags: ["top"] },
					tags: ["#body"],
					headings: [
						{ heading: "One", level: 1 },
						{ heading: "Two", level: 2 },
					],
					blocks: ["id"],
					links: ["B#H", "F/C D.md", "None"],
					embeds: ["i.png"],
				},
			],
			["metadata", { path: "B.md" }, { frontmatter: null, links: [] }],
			[
				"links",
				{ path: "A.md" },
				{
					outgoing: [
						{ link: "B#H", display: "b", embed: false, target: "B.md" },
						{ embed: true, target: "i.png" },
						{ target: "F/C D.md" },
						{ link: "None", target: undefined },
					],
					backlinks: ["F/C D.md"],
					unresolved: ["None"],
				},
			],
			["links", { path: "F/C D.md" }, { backlinks: ["A.md"] }],
			["links", { path: "i.png" }, { outgoing: [], backlinks: ["A.md"] }],
		],
	},
	{
		name: "link_resolve takes a link in any spelling",
		files: { "x/B.md": "", "y/B.md": "", "y/N.md": "" },
		steps: [
			["link_resolve", { link: "b#H", source_path: "y/N.md" }, { exists: true, path: "y/B.md" }],
			["link_resolve", { link: "[[x/B|alias]]" }, { path: "x/B.md" }],
			["link_resolve", { link: "../x/B.md", source_path: "y/N.md" }, { path: "x/B.md" }],
			["link_resolve", { link: "#H", source_path: "y/N.md" }, { path: "y/N.md" }],
			["link_resolve", { link: "None" }, { exists: false, path: undefined }],
		],
	},
	{
		name: "link_insert counts as the editor does",
		files: { "a.md": "😀\r\nb", "F/T.md": "" },
		steps: [
			["link_insert", { path: "a.md", target: "F/T.md", position: 3, display: "t" }, { link: "[[T|t]]" }],
			["link_insert", { path: "a.md", target: "F/T.md", embed: true }, { link: "![[T]]" }],
			["link_insert", { path: "a.md", target: "F/T.md", position: 1 }, fails("INVALID_ARGUMENT")],
			["link_insert", { path: "a.md", target: "F/T.md", position: 99 }, fails("INVALID_ARGUMENT")],
			["link_insert", { path: "a.md", target: "F/T.md", if_match: revision("") }, fails("CONFLICT")],
		],
		changes: { "a.md": "😀\r\n[[T|t]]b![[T]]" },
	},
	{
		name: "link_insert writes no link that would not work",
		files: { "a.md": "", "C# notes.md": "", "b.canvas": "{}" },
		steps: [
			["link_insert", { path: "a.md", target: "C# notes.md" }, fails("INVALID_ARGUMENT", /cannot spell/)],
			["link_insert", { path: "b.canvas", target: "a.md" }, fails("INVALID_ARGUMENT", /Markdown/)],
		],
	},
	{
		name: "link_insert follows the vault's link settings",
		files: {
			".obsidian/app.json": '{"useMarkdownLinks": true, "newLinkFormat": "relative"}',
			"x/a.md": "",
			"y/My Note.md": "",
		},
		steps: [["link_insert", { path: "x/a.md", target: "y/My Note.md" }]],
		changes: { "x/a.md": "[My Note](../y/My%20Note.md)" },
	},
];
