import { fails } from "../run-case.js";

const CODE = "`[[B]]`\n```\n[[B]] [b](B.md)\n```\n";
const canvas = (file) => JSON.stringify({ nodes: [{ id: "1", type: "file", file }], edges: [] }, null, "\t");

/** Each move is a case, and so is taking it back. */
const MOVED = [
	{
		name: "move keeps each link's form, heading and alias, and leaves code alone",
		files: {
			"A.md": `\ufeff[[B]] ![[B#H|x]] [[b#^id]] [t](B.md#H "title")\r\n| [[B\\|y]] |\r\n[[BB]]\r\n${CODE}`,
			"B.md": "[[#H]] [[B#H]]",
			"P.md": '---\nup: "[[B]]" # why\n---\n',
			"Other.md": "B",
		},
		steps: [
			["move", { source: "B.md", target: "C d.md" }, { path: "C d.md", updatedNotes: ["A.md", "C d.md", "P.md"] }],
		],
		changes: {
			"A.md": `\ufeff[[C d]] ![[C d#H|x]] [[C d#^id]] [t](C%20d.md#H "title")\r\n| [[C d\\|y]] |\r\n[[BB]]\r\n${CODE}`,
			"B.md": null,
			"C d.md": "[[#H]] [[C d#H]]",
			"P.md": '---\nup: "[[C d]]" # why\n---\n',
		},
	},
	{
		name: "moving a folder mends whole paths and relative links, in both directions",
		files: { "F/B.md": "[a](../A.md) [[C]]", "F/C.md": "", "A.md": "[[F/B]] [[B]] [b](./F/B.md)" },
		steps: [["move", { source: "F", target: "x/G" }, { kind: "folder", updatedNotes: ["A.md", "x/G/B.md"] }]],
		changes: {
			"F/B.md": null,
			"F/C.md": null,
			"x/G/B.md": "[a](../../A.md) [[C]]",
			"x/G/C.md": "",
			"A.md": "[[x/G/B]] [[B]] [b](./x/G/B.md)",
		},
		changesInApp: { "x/G/B.md": "[a](A.md) [[C]]", "A.md": "[[B]] [[B]] [b](B.md)" },
	},
	{
		name: "move mends the cards of a canvas",
		files: { "B.md": "b", "Map.canvas": canvas("B.md") },
		steps: [["move", { source: "B.md", target: "F/B.md" }, { updatedNotes: ["Map.canvas"] }]],
		changes: { "B.md": null, "F/B.md": "b", "Map.canvas": canvas("F/B.md") },
	},
	{
		name: "a move does not capture the links to a namesake",
		files: { "A.md": "[[N]] [[B]]", "deep/N.md": "n", "B.md": "b" },
		steps: [["move", { source: "B.md", target: "N.md" }]],
		changes: { "A.md": "[[deep/N]] [[N]]", "B.md": null, "N.md": "b" },
	},
	{
		name: "move can change only the letter case",
		files: { "b.md": "b" },
		steps: [["move", { source: "b.md", target: "B.md" }, { path: "B.md" }]],
		changes: { "b.md": null, "B.md": "b" },
	},
];

export const undone = ({ name, files, flags, steps }) => ({
	name: `undone: ${name}`,
	files,
	flags,
	steps: [...steps, ["undo", {}]],
});

export const MOVES = [
	...MOVED,
	...MOVED.map(undone),
	{
		name: "a move that would change a read-only note is refused",
		files: { ".obsidian/plugins/gatehouse/data.json": '{"readOnlyFolders": ["Law"]}', "Law/a.md": "[[B]]", "B.md": "" },
		steps: [["move", { source: "B.md", target: "C.md" }, fails("PROTECTED_PATH", /read-only/)]],
	},
];
