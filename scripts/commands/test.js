import { buildPlugin } from "../build/plugin.js";
import { buildProgram } from "../build/program.js";
import { run, runAll, runNode } from "../shell.js";
import { readTestArguments } from "../test-files.js";
import { requireBrowser } from "../test-host.js";

const FOLDERS = ["tests/browser", "tests/agents"];

/** @param {string} file */
const needsProgram = (file) => file.startsWith("tests/agents/");
/** @param {string} file */
const needsPlugin = (file) => file.startsWith("tests/browser/") || file.startsWith("tests/agents/app");

/** @param {string[]} args */
export async function main(args) {
	const { files, isFiltered, quick, nodeArgs } = readTestArguments(args, FOLDERS, 2);
	if (files.some(needsPlugin)) await buildPlugin({ quick });
	if (files.some(needsProgram)) buildProgram("debug");

	await runAll({
		// Whoever names a file wants that file alone.
		...(!isFiltered && { "Rust tests": () => run("cargo", ["test", "--locked"]) }),
		"Tests of the plugin and the program": async () => {
			if (files.some(needsPlugin)) await requireBrowser();
			runNode(nodeArgs);
		},
	});
}
