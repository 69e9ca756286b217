// Times each feature for scripts on vaults of several sizes and shapes. docs/scale.md gives the method.
import assert from "node:assert/strict";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { script } from "../../browser/sources.js";
import { launch } from "../../host/driver.js";
import { formatNumber, markdownTable } from "../report.js";
import { installTimers } from "./page.js";
import { ROWS } from "./rows.js";
import { VAULTS } from "./vaults.js";

/** The first is the first use after launch. */
const WAYS = ["throughApi", "throughApi", "throughBlock"];
const [HISTORY, LIVE] = ["List the history", "A live query runs again"];

const call = ({ page }, name, argument) =>
	page.evaluate(([name, argument]) => window.bench[name](argument), [name, argument]);

function sourceOf({ script: body, permissions }, { note, folder, word }) {
	// The word is cut in two, or a search would find it in the block's own note.
	const constants = `const [note, folder] = ${JSON.stringify([note, folder])}, word = "${word[0]}" + "${word.slice(1)}";`;
	const answer = `return "Answer" + ": " + JSON.stringify((await (async () => {${body}})()) ?? null) + ";";`;
	return script(permissions, `${constants}\n${answer}`);
}

async function measureRow(app, vault, row, record) {
	const job = { code: sourceOf(row, vault), editing: row.inEditor && vault.note };
	const [expected, left] = [row.expects?.(vault) ?? null, row.leaves?.(vault)];
	const checkFiles = async (texts) =>
		assert.deepEqual(await call(app, "differing", JSON.stringify(texts)), [], row.name);
	await call(app, "relaunch");
	for (const way of WAYS) {
		assert.deepEqual(JSON.parse(record(row.name, await call(app, way, job))), expected, row.name);
		await call(app, "tidy");
		if (!left) continue;
		await checkFiles(left);
		const undoing = await call(app, "undo");
		if (row.undo) record(row.undo, undoing);
		await call(app, "tidy");
		await checkFiles(Object.fromEntries(Object.keys(left).map((path) => [path, vault.files[path] ?? null])));
	}
}

async function measureHistory(app, record) {
	await call(app, "relaunch");
	for (let run = 0; run < 2; run++) assert.equal(record(HISTORY, await call(app, "listHistory")), 20);
}

async function measureLiveBlock(app, vault, record) {
	const script = `return (await api.metadata.query({ where: { status: "live" } })).notes.length;`;
	await call(app, "relaunch");
	await call(app, "throughBlock", { code: sourceOf({ script, permissions: ["metadata:read"] }, vault) });
	for (const count of ["1", "2"]) {
		const note = { path: `Live ${count}.md`, text: "---\nstatus: live\n---\n" };
		assert.equal(record(LIVE, await call(app, "rerun", note)), count);
	}
}

/** Gives the samples of each line of the table. */
async function measureVault(browser, vault, isChosen) {
	const samples = new Map();
	const record = (name, sample) => (samples.set(name, [...(samples.get(name) ?? []), sample]), sample.answer);
	const app = await browser.open({ files: vault.files, data: { executionTimeoutMs: 600_000 } });
	await app.page.evaluate(installTimers);
	for (const row of ROWS.filter(({ name }) => isChosen(name))) await measureRow(app, vault, row, record);
	// It lists what all the rows have left.
	if (ROWS.every(({ name }) => isChosen(name))) await measureHistory(app, record);
	if (isChosen(LIVE)) await measureLiveBlock(app, vault, record);
	assert.deepEqual(app.errors, []);
	await app.close();
	return samples;
}

function formatCell(samples) {
	const longest = Math.max(...samples.map(({ longestTaskMs }) => longestTaskMs));
	return samples.map(({ ms }) => formatNumber(ms)).join(" / ") + (longest > 0 ? ` (${formatNumber(longest)})` : "");
}

const filter = { type: "string", default: "" };
const { values } = parseArgs({ options: { only: filter, vault: filter } });
const holds = (part) => (name) => name.toLowerCase().includes(part.toLowerCase());
const names = Object.keys(VAULTS).filter(holds(values.vault));
assert.ok(names.length > 0, `No vault has "${values.vault}" in its name.`);
assert.ok([LIVE, ...ROWS.map(({ name }) => name)].some(holds(values.only)), `No row has "${values.only}" in its name.`);

const browser = await launch();
const columns = [];
try {
	for (const name of names) {
		console.error(name);
		columns.push(await measureVault(browser, VAULTS[name](), holds(values.only)));
	}
} finally {
	await browser.close();
}
const lines = [...columns[0].keys()].map((line) => [line, ...columns.map((column) => formatCell(column.get(line)))]);
console.log(
	`\nChromium ${browser.version} on ${cpus()[0].model}, ${availableParallelism()} cores. All answers are right.`,
);
console.log("Milliseconds: first use / again / in a block (the longest task, if 50 or more).\n");
console.log(markdownTable(["", ...names], lines));
