// Times the gatehouse program beside ripgrep and other MCP servers, on one generated vault.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { spawnSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { capture, Failure, succeeds } from "../../scripts/shell.js";
import { GATEHOUSE, installPeers } from "./agents-servers.js";
import { writeVault } from "./agents-vaults.js";
import { formatNumber, markdownTable, median } from "./report.js";
import { generateVault } from "./vault.js";

/** Each is in one note, and each search of a run asks for another, so that no answer can be remembered. */
const RARE_WORDS = ["zebrafish", "marmalade", "quasar", "harpsichord"];
const ROWS = {
	start: ["Process start to first read", "ms"],
	first: ["First search for a rare word", "ms"],
	later: ["Later searches", "ms"],
	regex: ["Later regex searches", "ms"],
	backlinks: ["Later backlinks", "ms"],
	memory: ["Peak memory after those", "MB"],
};

/** Gives, for each rare word, the note that holds it and the notes that link there. */
async function plantWords(vault, notes) {
	const files = generateVault(notes);
	const paths = Object.keys(files);
	const targets = RARE_WORDS.map((word, index) => {
		const path = paths[Math.floor(((index + 0.5) * notes) / RARE_WORDS.length)];
		const link = `[[${basename(path, ".md")}]]`;
		files[path] += `A ${word}.\n`;
		return { word, path, linkers: paths.filter((other) => other !== path && files[other].includes(link)) };
	});
	await writeVault(vault, files);
	return { targets, bytes: Object.values(files).reduce((sum, text) => sum + Buffer.byteLength(text), 0) };
}

/** A wrong answer has no time. */
async function timed(name, expected, work) {
	const start = performance.now();
	const answer = await work();
	const ms = performance.now() - start;
	const text = JSON.stringify(answer);
	const missing = expected.find((part) => !text.includes(part));
	if (missing || answer.isError) throw new Failure(`${name} did not give "${missing}": ${text.slice(0, 300)}`);
	return ms;
}

async function medianOf(targets, measure) {
	const times = [];
	for (const target of targets) times.push(await measure(target));
	return median(times);
}

function peakMegabytes(pid) {
	if (process.platform !== "linux") return undefined;
	return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) * 1024) / 1e6;
}

async function measureServer(server, vault, [first, ...later]) {
	const env = { GATEHOUSE_HOME: join(vault, ".no-app") };
	const transport = new StdioClientTransport({ ...server.start(vault), env, stderr: "ignore" });
	const client = new Client({ name: "Benchmark", version: "1.0.0" });
	const call = ([name, input]) => client.callTool({ name, arguments: input }, { timeout: 600_000 });
	const ask = (request, expected) => timed(server.name, expected, () => call(request));
	const find = (how) => (target) => ask(how(target.word), [target.path]);
	try {
		const connectAndRead = () => client.connect(transport).then(() => call(server.read(first.path)));
		return {
			start: await timed(server.name, [first.word], connectAndRead),
			first: await find(server.search)(first),
			later: await medianOf(later, find(server.search)),
			regex:
				server.regex &&
				(await medianOf(
					later,
					find((word) => server.regex(`\\b${word}s?\\b`)),
				)),
			backlinks: server.backlinks && (await medianOf(later, (it) => ask(server.backlinks(it.path), it.linkers))),
			memory: peakMegabytes(transport.pid),
		};
	} finally {
		await client.close();
	}
}

async function measureRipgrep(vault, [first, ...later]) {
	const ripgrep = (...args) => spawnSync("rg", ["--no-config", "-in", ...args, "."], { cwd: vault, encoding: "utf8" });
	const find = (args) => (target) =>
		timed("ripgrep", [basename(target.path)], () => ripgrep(...args(target.word)).stdout);
	const literal = find((word) => ["-F", word]);
	return {
		first: await literal(first),
		later: await medianOf(later, literal),
		regex: await medianOf(
			later,
			find((word) => [`\\b${word}s?\\b`]),
		),
	};
}

function chooseSides(withPeers) {
	if (!succeeds("rg", ["--version"])) throw new Failure("ripgrep was not found. Debian's package is ripgrep.");
	const server = (it) => ({ name: it.name, measure: (...args) => measureServer(it, ...args) });
	const ripgrep = { name: capture("rg", ["--version"]).split("\n")[0], measure: measureRipgrep };
	return [server(GATEHOUSE), ripgrep, ...(withPeers ? installPeers().map(server) : [])];
}

/** Gives the report. */
export async function timeBesidePeers({ notes, runs, withPeers }) {
	if (notes < RARE_WORDS.length) throw new Failure(`--notes needs ${RARE_WORDS.length} or more.`);
	const sides = chooseSides(withPeers).map((side) => ({ ...side, samples: [] }));

	using temporary = mkdtempDisposableSync(join(tmpdir(), "gatehouse-bench-"));
	const vault = temporary.path;
	const { targets, bytes } = await plantWords(vault, notes);
	// The sides take turns, so that a slow minute is slow for all. The first round only warms the system's caches.
	for (let round = 0; round <= runs; round++) {
		for (const side of sides) side.samples.push(await side.measure(vault, targets));
	}
	const size = `${notes.toLocaleString("en")} notes, ${formatNumber(bytes / 1e6)} MB`;
	return `${size}; medians of ${runs} runs.\n\n${tableOf(sides)}`;
}

function tableOf(sides) {
	const lines = Object.entries(ROWS).map(([key, [title, unit]]) => {
		const values = sides.map(({ samples }) => median(samples.slice(1).map((sample) => sample[key])));
		return [title, ...values.map((value) => (Number.isNaN(value) ? "" : `${formatNumber(value)} ${unit}`))];
	});
	return markdownTable(["", ...sides.map(({ name }) => name)], lines);
}
