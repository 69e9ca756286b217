// npm test -- [PART OF A FILE'S PATH]... [--quick] [--test-name-pattern=PATTERN, or another option of node --test]
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buildPlugin } from "../build/plugin.js";
import { buildProgram } from "../build/program.js";
import { ROOT } from "../files.js";
import { Failure, run, runAll, runNode } from "../shell.js";
import { requireBrowser } from "../test-host.js";

const FOLDERS = ["tests/browser", "tests/agents"];

/** @param {string} file */
const needsProgram = (file) => file.startsWith("tests/agents/");
/** @param {string} file */
const needsPlugin = (file) => file.startsWith("tests/browser/") || file.startsWith("tests/agents/app");

/** @param {string[]} filters Parts of paths. With none, every file is chosen. */
function chooseFiles(filters) {
	const all = FOLDERS.flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`));
	const files = all.filter((file) => file.endsWith(".test.js"));
	const chosen = filters.flatMap((filter) => {
		const part = filter.replaceAll("\\", "/");
		const matches = files.filter((file) => file.includes(part) || part.endsWith(file));
		if (matches.length > 0) return matches;
		throw new Failure(`No test file has "${filter}" in its path. There are: ${files.join(", ")}.`);
	});
	return [...new Set(filters.length > 0 ? chosen : files)];
}

/** @param {string[]} args */
export async function main(args) {
	const filters = args.filter((arg) => !arg.startsWith("-"));
	const nodeOptions = args.filter((arg) => arg.startsWith("-") && arg !== "--quick");
	const files = chooseFiles(filters);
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
