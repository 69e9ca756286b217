import { join } from "node:path";
import { buildPlugin } from "../build/plugin.js";
import { buildProgram } from "../build/program.js";
import { ROOT, USER_FOLDER } from "../files.js";
import { announce, runNode } from "../shell.js";
import { requireBrowser } from "../test-host.js";
import { runWithDsh } from "../with-dsh.js";

/** @param {string[]} args Passed on to the benchmark. */
export async function main(args) {
	if (args.includes("--agents")) {
		buildProgram("release");
		announce("Running the agents' benchmark");
		return runNode([join(ROOT, "tests/bench/agents.js"), ...args.filter((arg) => arg !== "--agents")]);
	}
	await requireBrowser();
	await buildPlugin();
	if (args.includes("--chat")) return runWithDsh([join(ROOT, "tests/bench/chat.js")]);
	announce("Running the benchmark");
	const benchmark = args.includes("--shapes") ? "tests/bench/shapes/main.js" : "tests/bench/main.js";
	runNode([join(ROOT, benchmark), ...args.filter((arg) => arg !== "--shapes")], { cwd: USER_FOLDER });
}
