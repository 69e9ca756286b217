// Times Gatehouse, another built plugin and plain unsandboxed code on the same work, in the same host.
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { DIST, launch } from "../host/driver.js";
import { readPluginFolder } from "../host/plugin-folder.js";
import { measureIdleMemory } from "./idle-memory.js";
import { measureUnrelatedSave } from "./live-blocks.js";
import { measureSides } from "./measure.js";
import { findDisagreements, formatTable } from "./report.js";
import { measureRoundTrip } from "./round-trip.js";
import { ROWS } from "./rows.js";
import { generateVault } from "./vault.js";

const USAGE = "Usage: npm run bench -- [--peer DIR] [--notes N] [--only TEXT] [--runs N] [--ours DIR]";

/** Safe JS counts a block's wait for its worker against the time limit, and 50 blocks can outlast its default. */
const PEER_SETTINGS = { executionTimeoutsEnabled: false };

/** What is measured beside the table. Each gives a sentence. */
const EXTRAS = [
	{
		name: "Live blocks",
		measure: ({ browser, sides, files }) => measureUnrelatedSave(browser, sides.ours.folder, files),
	},
	{ name: "Bare round trips in turn", measure: ({ browser, runs }) => measureRoundTrip(browser, runs) },
	{ name: "Idle memory", measure: ({ sides }) => measureIdleMemory(sides) },
];

function pluginSide(folder, extras) {
	const { name, version } = readPluginFolder(folder).manifest;
	return { name: `${name} ${version}`, folder, ...extras };
}

function positiveInteger(option, text) {
	if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${option} needs a whole number above 0, not "${text}".`);
	return Number(text);
}

function readCommandLine() {
	const option = (fallback) => ({ type: "string", default: fallback });
	const { values } = parseArgs({
		options: { peer: option(), ours: option(DIST), notes: option("10000"), runs: option("5"), only: option("") },
	});
	const isChosen = (name) => name.toLowerCase().includes(values.only.toLowerCase());
	const rows = ROWS.filter(({ name }) => isChosen(name));
	const extras = EXTRAS.filter(({ name }) => isChosen(name));
	if (rows.length + extras.length === 0) throw new Error(`No row has "${values.only}" in its name.`);
	return {
		rows,
		extras,
		notes: positiveInteger("notes", values.notes),
		runs: positiveInteger("runs", values.runs),
		sides: {
			ours: pluginSide(values.ours, { isOurs: true }),
			...(values.peer && { peer: pluginSide(values.peer, { data: PEER_SETTINGS }) }),
			plain: { name: "No sandbox" },
		},
	};
}

async function runBenchmark({ rows, extras, notes, runs, sides }) {
	const files = generateVault(notes);
	const browser = await launch();
	const findings = [];
	try {
		await measureSides(browser, Object.values(sides), { rows, files, runs });
		for (const { measure } of extras) findings.push(await measure({ browser, sides, files, runs }));
	} finally {
		await browser.close();
	}

	const disagreements = findDisagreements(rows, Object.values(sides));
	if (disagreements.length > 0) throw new Error(disagreements.join("\n"));
	console.log(`\nChromium ${browser.version} on ${cpus()[0].model}, ${availableParallelism()} cores.`);
	console.log(`${notes.toLocaleString("en")} notes; medians of ${runs} runs; all answers agree.\n`);
	if (rows.length > 0) console.log(`${formatTable(rows, sides)}\n`);
	console.log(findings.join("\n"));
}

let plan;
try {
	plan = readCommandLine();
} catch (error) {
	console.error(`${error.message}\n${USAGE}`);
	process.exit(2);
}
await runBenchmark(plan);
