import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./files.js";
import { Failure } from "./shell.js";

/**
 * @param {string[]} folders
 * @param {string[]} filters Parts of paths. With none, every file is chosen.
 */
function chooseFiles(folders, filters) {
	const all = folders.flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`));
	const files = all.filter((file) => file.endsWith(".test.js"));
	const chosen = filters.flatMap((filter) => {
		const part = filter.replaceAll("\\", "/");
		const matches = files.filter((file) => file.includes(part) || part.endsWith(file));
		if (matches.length > 0) return matches;
		throw new Failure(`No test file has "${filter}" in its path. There are: ${files.join(", ")}.`);
	});
	return [...new Set(filters.length > 0 ? chosen : files)];
}

/**
 * Reads `[PART OF A FILE'S PATH]... [--quick] [--test-name-pattern=PATTERN, or another option of node --test]`.
 * @param {string[]} args
 * @param {string[]} folders
 * @param {number} filesAtOnce
 */
export function readTestArguments(args, folders, filesAtOnce) {
	const filters = args.filter((arg) => !arg.startsWith("-"));
	const options = args.filter((arg) => arg.startsWith("-") && arg !== "--quick");
	const files = chooseFiles(folders, filters);
	const nodeArgs = ["--test", `--test-concurrency=${filesAtOnce}`, "--test-reporter=spec", ...options, ...files];
	return { files, isFiltered: filters.length > 0, quick: args.includes("--quick"), nodeArgs };
}
