// npm test -- [PART OF A FILE'S NAME]... [--quick] [--test-name-pattern=PATTERN, or another option of node --test]
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { buildPlugin } from "../build/plugin.js";
import { ROOT } from "../files.js";
import { Failure, run, runAll, runNode } from "../shell.js";
import { requireBrowser } from "../test-host.js";

const BROWSER_TESTS = "tests/browser";

/** @param {string[]} filters Parts of file names. With none, every file is chosen. */
function chooseFiles(filters) {
	const folder = join(ROOT, BROWSER_TESTS);
	const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".test.js")) : [];
	// Given no file, Node would search the whole repository.
	if (names.length === 0) throw new Failure(`There are no tests in ${BROWSER_TESTS}.`);

	const chosen = filters.flatMap((filter) => {
		const matches = names.filter((name) => name.includes(basename(filter)));
		if (matches.length > 0) return matches;
		throw new Failure(`No file in ${BROWSER_TESTS} has "${filter}" in its name. There are: ${names.join(", ")}.`);
	});
	return [...new Set(filters.length > 0 ? chosen : names)].map((name) => join(BROWSER_TESTS, name));
}

/** @param {string[]} args */
export async function main(args) {
	const filters = args.filter((arg) => !arg.startsWith("-"));
	const nodeOptions = args.filter((arg) => arg.startsWith("-") && arg !== "--quick");
	const files = chooseFiles(filters);
	await buildPlugin({ quick: args.includes("--quick") });

	await runAll({
		// Whoever names a file wants that file alone.
		...(filters.length === 0 && { "Rust tests": () => run("cargo", ["test", "--locked"]) }),
		"Browser tests": async () => {
			await requireBrowser();
			runNode(["--test", "--test-concurrency=2", "--test-reporter=spec", ...nodeOptions, ...files]);
		},
	});
}
