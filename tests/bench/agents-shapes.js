// Times every agent tool, over MCP and on the command line, with the app closed and open, on vaults of several shapes.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { execFile } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { programPath } from "../../scripts/build/program.js";
import { buildPlugin } from "../../scripts/build/plugin.js";
import { announce, Failure } from "../../scripts/shell.js";
import { requireBrowser } from "../../scripts/test-host.js";
import { assertResult } from "../agents/run-case.js";
import { launch } from "../host/driver.js";
import { Mirror } from "../host/mirror.js";
import { changes, COMMAND, inEditor, reads } from "./agents-steps.js";
import { filesOf, SHAPES, writeVault } from "./agents-vaults.js";
import { markdownTable, median } from "./report.js";

const PROGRAM = programPath("release");
const FLAGS = ["--approval", "none", "--commands", "allowlist", "--allow-command", COMMAND];
const WAYS = ["MCP", "command line", "MCP, app open", "command line, app open"];

// The stand-in's disk is in memory, and copying all of it to the real one around each call would be all that is timed.
Mirror.prototype.sync = async () => {};

/** An agent's `call` gives a tool's result, and `lacks` names the steps that it cannot take. */
async function overMcp(vault, mode, env) {
	const args = ["mcp", "--vault", vault, "--mode", mode, ...FLAGS];
	const client = new Client({ name: "Benchmark", version: "1.0.0" });
	await client.connect(new StdioClientTransport({ command: PROGRAM, args, env }));
	const ask = (tool, input) => client.callTool({ name: `obsidian_${tool}`, arguments: input }, { timeout: 600_000 });
	const call = async (tool, input) => (await ask(tool, input)).structuredContent;
	return { call, lacks: ["history"], warmUps: 1, close: () => client.close() };
}

function onCommandLine(vault, mode, env) {
	const run = async (...args) =>
		(await promisify(execFile)(PROGRAM, [...args, "--vault", vault], { env, maxBuffer: Infinity })).stdout;
	async function call(tool, input) {
		if (tool === "undo") return { undone: /^Undone: .* link_insert /.test(await run("undo")) };
		if (tool === "history") return JSON.parse(await run("history", "--json"));
		return JSON.parse(await run("call", `obsidian_${tool}`, JSON.stringify(input), "--mode", mode, ...FLAGS));
	}
	// These two always work on the real disk, which does not hold the stand-in's history.
	return { call, lacks: mode === "companion" ? ["undo", "history"] : [], warmUps: 0, close() {} };
}

/** Gives each row's times. A wrong answer has no time. */
async function measure(agent, runs, nextSteps) {
	const times = new Map();
	try {
		for (let run = -agent.warmUps; run < runs; run++) {
			for (const [row, tool, input, expected] of nextSteps().filter(([, tool]) => !agent.lacks.includes(tool))) {
				const start = performance.now();
				const result = await agent.call(tool, input);
				if (run >= 0) times.set(row, [...(times.get(row) ?? []), performance.now() - start]);
				check(row, result, expected);
			}
		}
	} finally {
		await agent.close();
	}
	return times;
}

function check(row, result, expected) {
	// An expected object, unlike a list, names only some of a list's items.
	const like = (value, wanted) => (Array.isArray(value) && wanted?.constructor === Object ? { ...value } : value);
	const fields = Object.entries(result).map(([key, value]) => [key, like(value, expected[key])]);
	try {
		assertResult(Object.fromEntries(fields), expected);
	} catch (error) {
		throw new Failure(`"${row}" gave a wrong answer. ${error.message}`);
	}
}

async function untilLinked(agent) {
	const isLinked = async () => (await agent.call("status", {})).companion;
	for (let tries = 0; !(await isLinked()); tries++) {
		if (tries === 600) throw new Failure("The plugin did not open its link.");
		await sleep(100);
	}
}

/** Gives the times of each of `WAYS`. */
async function measureShape(browser, { home = "Home/", ...shape }, runs) {
	announce(`Timing ${shape.name}`);
	const vault = realpathSync(mkdtempSync(join(tmpdir(), "gatehouse-bench-")));
	const ways = [];
	let [round, app] = [0];
	async function inBothWays(mode, GATEHOUSE_HOME, moreSteps) {
		const nextSteps = () => [...reads(home), ...changes(home, round++), ...moreSteps];
		for (const start of [overMcp, onCommandLine]) {
			ways.push(await measure(await start(vault, mode, { GATEHOUSE_HOME }), runs, nextSteps));
		}
	}
	try {
		await writeVault(vault, filesOf({ ...shape, home }));
		await inBothWays("auto", join(vault, ".no-app"), []);
		if (shape.isTooLargeForApp) return ways;
		rmSync(join(vault, ".trash"), { recursive: true });
		app = await browser.open({ realFolder: vault });
		await app.page.evaluate((id) => window.app.commands.addCommand({ id, name: id, callback() {} }), COMMAND);
		await untilLinked(onCommandLine(vault, "companion", { GATEHOUSE_HOME: app.gatehouseHome }));
		await inBothWays("companion", app.gatehouseHome, inEditor(home));
		return ways;
	} finally {
		await app?.close();
		rmSync(vault, { recursive: true });
	}
}

/** Gives the report. `only` is part of a shape's name. */
export async function timeShapes({ runs, only }) {
	const shapes = SHAPES.filter(({ name }) => name.toLowerCase().includes(only.toLowerCase()));
	if (shapes.length === 0) throw new Failure(`No shape has "${only}" in its name.`);
	await requireBrowser();
	await buildPlugin();
	const [browser, columns] = [await launch(), []];
	try {
		for (const shape of shapes) columns.push(await measureShape(browser, shape, runs));
	} finally {
		await browser.close();
	}
	const shown = (times) => (times ? Math.max(1, Math.round(median(times))) : "-");
	const toLine = ([row]) => [row, ...columns.map((ways) => ways.map((times) => shown(times.get(row))).join(" / "))];
	const lines = [...reads(""), ...changes("", 0), ...inEditor("")].map(toLine);
	const table = markdownTable(["", ...shapes.map(({ name }) => name)], lines);
	return `Milliseconds: ${WAYS.join(" / ")}. Medians of ${runs} runs.\n\n${table}`;
}
