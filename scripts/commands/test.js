// npm test -- [PART OF A FILE'S PATH]... [--quick] [--test-name-pattern=PATTERN, or another option of node --test]
import { buildPlugin } from "../build/plugin.js";
import { buildProgram } from "../build/program.js";
import { run, runAll, runNode } from "../shell.js";
import { chooseFiles } from "../test-files.js";
import { requireBrowser } from "../test-host.js";

const FOLDERS = ["tests/browser", "tests/agents"];

/** @param {string} file */
const needsProgram = (file) => file.startsWith("tests/agents/");
/** @param {string} file */
const needsPlugin = (file) => file.startsWith("tests/browser/") || file.startsWith("tests/agents/app");

/** @param {string[]} args */
export async function main(args) {
	const filters = args.filter((arg) => !arg.startsWith("-"));
	const nodeOptions = args.filter((arg) => arg.startsWith("-") && arg !== "--quick");
	const files = chooseFiles(FOLDERS, filters);
	if (files.some(needsPlugin)) await buildPlugin({ quick: args.includes("--quick") });
	if (files.some(needsProgram)) buildProgram("debug");

	await runAll({
		// Whoever names a file wants that file alone.
		...(filters.length === 0 && { "Rust tests": () => run("cargo", ["test", "--locked"]) }),
		"Tests of the plugin and the program": async () => {
			if (files.some(needsPlugin)) await requireBrowser();
			runNode(["--test", "--test-concurrency=2", "--test-reporter=spec", ...nodeOptions, ...files]);
		},
	});
}
