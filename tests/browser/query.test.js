import assert from "node:assert/strict";
import { checkCalls } from "./calls.js";
import { appTest } from "./support.js";

const files = {
	"Books/Dune.md": "\ufeff---\r\nrating: 5\r\ntags: [book/scifi]\r\n---\r\n- [x] read\r\n- [ ] lend [[Emma]]\r\n",
	"Books/Emma.md": "---\nrating: 3\n---\n#Book Cafe\u0301\n```\n- [ ] code\n```\n",
	"Books2/Malformed.md": "---\nrating: [\n---\n- [ ] mend\n",
	"Odd/Circular.md": "---\na: &a [*a]\n---\n",
	"Odd/Deep.md": `---\na: ${"[".repeat(200)}${"]".repeat(200)}\nb: 1\n---\n`,
	"Odd/Half.md": '---\na: "\\ud83d"\nb: .inf\n---\n',
	"list.txt": "- [ ] café",
};
const found = (query) => `paths((await metadata.query(${query})).notes)`;
const tasks = (query) => `(await vault.tasks(${query})).tasks.map(({ line, raw }) => [line, raw])`;

appTest("queries, tasks and searches read untidy notes, and follow the script's own changes", { files }, (app) =>
	checkCalls(
		app,
		["vault:*", "metadata:read"],
		[
			[found("{}"), Object.keys(files).slice(0, -1)],
			[found('{ folder: "Books/" }'), ["Books/Dune.md", "Books/Emma.md"]],
			[found('{ tag: "#book", sort: "rating" }'), ["Books/Emma.md", "Books/Dune.md"]],
			[found("{ where: { rating: 5 } }"), ["Books/Dune.md"]],
			['(await metadata.getFileCache("Odd/Deep.md")).value.frontmatter', { b: 1 }],
			[tasks('{ tag: "book", done: false }'), [[5, "- [ ] lend [[Emma]]"]]],
			[tasks('{ folder: "Books2" }'), [[3, "- [ ] mend"]]],
			['paths((await vault.search("CAFÉ")).hits)', ["Books/Emma.md"]],
			['(await vault.search("rating", { limit: 2 })).hits.length', 2],
			['(await vault.readMany(["Books/Dune.md"])).files[0].content', files["Books/Dune.md"].slice(1)],

			[
				`(await frontmatter.patch("Books/Emma.md", { rating: 5 }), ${found("{ where: { rating: 5 } }")})`,
				["Books/Dune.md", "Books/Emma.md"],
			],
			[`(await vault.create("New.md", "#new [[Emma]]"), ${found('{ tag: "new" }')})`, ["New.md"]],
			[
				`(await fileManager.renameFile("Books", "Read"), ${found('{ tag: "book" }')})`,
				["Read/Dune.md", "Read/Emma.md"],
			],
			[
				'(await metadata.query({ folder: "Read", include: ["backlinks"] })).notes.map((it) => it.backlinks)',
				[[], ["New.md", "Read/Dune.md"]],
			],
			[`(await fileManager.trashFile("Read/Emma.md"), ${found('{ tag: "book" }')})`, ["Read/Dune.md"]],
			['(await metadata.getResolvedLinks()).links["New.md"]', {}],
			['(await metadata.getUnresolvedLinks()).links["New.md"]', { Emma: 1 }],
		],
	),
);

const COUNT = 1200;
const ring = Array.from({ length: COUNT }, (_, index) => [`Ring/${index}.md`, `[[${(index + 1) % COUNT}]]`]);

appTest("a first query finds all of a vault that is fetched in parts", { files: Object.fromEntries(ring) }, (app) => {
	const backlinks =
		'metadata.query({ include: ["backlinks"] }).then(({ notes }) => notes.flatMap((it) => it.backlinks))';
	return checkCalls(
		app,
		["vault:create", "metadata:read"],
		[
			[`(await vault.create("New.md", "[[0]]"), await ${backlinks}).length`, COUNT + 1],
			["Object.keys((await metadata.getResolvedLinks()).links).length", COUNT + 1],
		],
	);
});

appTest(
	"link counts are plain objects, whatever the links are named",
	{ files: { "A.md": "[[__proto__]] [[constructor]] [[toString]] [[toString]] [[12]] [[A]]" } },
	async (app) => {
		const body = `
			const [{ links }, resolved] = [await api.metadata.getUnresolvedLinks(), await api.metadata.getResolvedLinks()];
			const counts = links["A.md"];
			const arePlain = [links, counts].every((it) => Object.getPrototypeOf(it) === Object.prototype);
			return [Object.entries(counts).join(" "), arePlain, resolved];`;
		assert.deepEqual(await app.run("metadata:read", body), [
			"12,1 __proto__,1 constructor,1 toString,2",
			true,
			{ links: { "A.md": { "A.md": 1 } } },
		]);
	},
);
