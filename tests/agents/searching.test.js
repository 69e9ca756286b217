import assert from "node:assert/strict";
import { linkSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, makeVault, readFiles, writeFiles } from "./support.js";

/** The program keeps a file's text only once the disk's clock has moved on from its last change. */
const untilKept = () => sleep(100);

async function allHits(call, input) {
	const found = [];
	let cursor;
	do {
		const { hits, nextCursor } = await call("search", { ...input, cursor });
		found.push(...hits.map(({ path, lineNumber }) => `${path}:${lineNumber}`));
		cursor = nextCursor;
	} while (cursor);
	return found;
}

test("paging loses and repeats nothing, however many notes there are", async () => {
	const paths = Array.from({ length: 5000 }, (_, index) => `F${index % 7}/${index}.md`).sort();
	const holders = paths.filter((_, index) => index % 499 === 0);
	const text = (path) => (holders.includes(path) ? "tea\nno\ntea\ntea" : "no");
	const { call } = await connect(makeVault(Object.fromEntries(paths.map((path) => [path, text(path)]))));
	const expected = holders.flatMap((path) => [1, 3, 4].map((line) => `${path}:${line}`));
	assert.deepEqual(await allHits(call, { query: "tea", limit: 2 }), expected);
	assert.deepEqual(await allHits(call, { query: "te.", mode: "regex", limit: 11 }), expected);
	assert.deepEqual(
		await allHits(call, { query: "", limit: 500 }),
		paths.map((path) => `${path}:0`),
	);
});

test("an edit that keeps the size and the time is seen by search and backlinks", async () => {
	const vault = makeVault({ "pears.md": "", "plums.md": "" });
	const { call } = await connect(vault);
	for (const [index, fruit] of ["pears", "plums", "pears", "plums", "pears", "plums"].entries()) {
		writeFiles(vault, { "a.md": `[[${fruit}]]` });
		utimesSync(join(vault, "a.md"), 1e9, 1e9);
		assert.equal(statSync(join(vault, "a.md")).mtimeMs, 1e12);
		if (index % 3 === 0) await untilKept();
		assert.deepEqual(await allHits(call, { query: fruit }), ["a.md:1"]);
		assert.deepEqual((await call("links", { path: `${fruit}.md` })).backlinks, ["a.md"]);
	}
});

test("a folder that takes another's place is seen, though no file in it has changed", async () => {
	const vault = makeVault({ "A/n.md": "", "B/n.md": "" });
	writeFiles(vault, { "A/n.md": "pears", "B/n.md": "plums" });
	await untilKept();
	const { call } = await connect(vault);
	assert.deepEqual(await allHits(call, { query: "plums" }), ["B/n.md:1"]);
	rmSync(join(vault, "A"), { recursive: true });
	renameSync(join(vault, "B"), join(vault, "A"));
	assert.deepEqual(await allHits(call, { query: "plums" }), ["A/n.md:1"]);
});

/** Each is made after the program has come to trust what it knows of every folder. */
const OUTSIDE_CHANGES = {
	"a new note": [(vault) => writeFiles(vault, { "A/B/new.md": "plums" }), ["A/B/new.md:1"]],
	"a note in a new folder": [(vault) => writeFiles(vault, { "A/C/D/n.md": "plums" }), ["A/C/D/n.md:1"]],
	"an edit in place": [(vault) => writeFiles(vault, { "A/B/n.md": "plums" }), ["A/B/n.md:1"]],
	"a deletion": [(vault) => rmSync(join(vault, "A/B/n.md")), []],
	"a folder moved in": [
		(vault) => renameSync(makeVault({ "n.md": "plums" }), join(vault, "A/B/In")),
		["A/B/In/n.md:1"],
	],
	"a new note whose folder's time is set back": [
		(vault) => {
			writeFiles(vault, { "A/B/new.md": "plums" });
			utimesSync(join(vault, "A/B"), 1e9, 1e9);
		},
		["A/B/new.md:1"],
	],
	"an edit through a hard link outside the vault": [
		(vault) => {
			const outside = makeVault();
			linkSync(join(vault, "A/B/n.md"), join(outside, "n.md"));
			writeFiles(outside, { "n.md": "plums" });
		},
		["A/B/n.md:1"],
	],
	"a folder in a note's place": [
		(vault) => {
			rmSync(join(vault, "A/B/n.md"));
			writeFiles(vault, { "A/B/n.md/x.md": "plums" });
		},
		["A/B/n.md/x.md:1"],
	],
};

for (const [name, [change, expected]] of Object.entries(OUTSIDE_CHANGES)) {
	test(`the very next search sees ${name}`, async () => {
		const vault = makeVault({ "A/B/n.md": "pears" });
		utimesSync(join(vault, "A/B"), 1e9, 1e9);
		await untilKept();
		const { call } = await connect(vault);
		assert.deepEqual(await allHits(call, { query: "pears", mode: "regex" }), ["A/B/n.md:1"]);
		change(vault);
		assert.deepEqual(await allHits(call, { query: "plums", mode: "regex" }), expected);
		assert.deepEqual(await allHits(call, { query: "plums" }), expected);
		const notes = await allHits(call, { query: ".md", mode: "path" });
		assert.deepEqual(
			notes,
			Object.keys(readFiles(vault))
				.map((path) => `${path}:0`)
				.sort(),
		);
	});
}

test("a look at one folder, or at names alone, does not make a later search miss a change", async () => {
	const vault = makeVault({ "A/B/n.md": "pears", "A/n.md": "pears", "C/n.md": "pears" });
	await untilKept();
	const { call } = await connect(vault);
	assert.equal((await allHits(call, { query: "pears" })).length, 3);
	writeFiles(vault, { "A/B/n.md": "plums", "A/n.md": "plums", "C/n.md": "plums", "D/new.md": "plums" });
	await untilKept();
	assert.deepEqual(await allHits(call, { query: "plums", folder: "A/B" }), ["A/B/n.md:1"]);
	assert.equal((await call("link_resolve", { link: "new" })).path, "D/new.md");
	assert.deepEqual(await allHits(call, { query: "plums" }), ["A/B/n.md:1", "A/n.md:1", "C/n.md:1", "D/new.md:1"]);
});

test("a later search by tag or property finds what the first did, and sees an edit", async () => {
	const note = (kind) => `---\nkind: ${kind}\nsize: 0.1\n---\n#${kind}`;
	const vault = makeVault({ "a.md": note("pear"), "b.md": note("plum") });
	await untilKept();
	const { call } = await connect(vault);
	async function assertPears(expected) {
		const filters = [{ properties: { kind: "pear", size: 0.1 } }, { tags: ["pear"] }];
		for (const filter of [...filters, ...filters])
			assert.deepEqual(await allHits(call, { query: "", ...filter }), expected);
	}
	await assertPears(["a.md:0"]);
	writeFiles(vault, { "a.md": note("plum"), "b.md": note("pear") });
	await assertPears(["b.md:0"]);
});

test("paging keeps its place among names that sort around a folder's", async () => {
	const paths = ["a b.md", "a b/n.md", "a.md", "a/n.md", "a0.md"];
	const { call } = await connect(makeVault(Object.fromEntries(paths.map((path) => [path, "tea"]))));
	const expected = paths.map((path) => `${path}:1`);
	assert.deepEqual(await allHits(call, { query: "tea", limit: 1 }), expected);
});

test("a later regex search, which starts from the kept text, finds what the first did", async () => {
	const cases = [
		["\ufeffTEA\r\n", "^tea$"],
		["Чай", "\\p{Lu}АЙ"],
		["Straße", "stra.e"],
		["Cafe\u0301", "café$"],
		["a\u00a0b", "a\\xa0b"],
		["I\u0307z", "İz"],
		["UPPER", "(?-i)UPPER"],
	];
	const vault = makeVault(Object.fromEntries(cases.map(([text], index) => [`${index}.md`, text])));
	await untilKept();
	const { call } = await connect(vault);
	for (const [index, [, query]] of [...cases.entries(), ...cases.entries()]) {
		assert.deepEqual(await allHits(call, { query, mode: "regex" }), [`${index}.md:1`], query);
	}
});
