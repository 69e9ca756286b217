import { join } from "node:path";
import { buildPlugin } from "../build/plugin.js";
import { ROOT, USER_FOLDER } from "../files.js";
import { announce, runNode } from "../shell.js";
import { requireBrowser } from "../test-host.js";

/** @param {string[]} args Passed on to the benchmark. */
export async function main(args) {
	await requireBrowser();
	await buildPlugin();
	announce("Running the benchmark");
	runNode([join(ROOT, "tests/bench/main.js"), ...args], { cwd: USER_FOLDER });
}
