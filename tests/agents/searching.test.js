import assert from "node:assert/strict";
import { renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, makeVault, writeFiles } from "./support.js";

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
