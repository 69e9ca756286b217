import { buildPlugin } from "../build/plugin.js";
import { buildProgram } from "../build/program.js";
import { readTestArguments } from "../test-files.js";
import { requireBrowser } from "../test-host.js";
import { runWithDsh } from "../with-dsh.js";

const NEEDS_PLUGIN = /^tests\/dsh\/(app\.|sidebar\/|guard)/;

/** @param {string[]} args */
export async function main(args) {
	const { files, quick, nodeArgs } = readTestArguments(args, ["tests/dsh", "tests/dsh/sidebar"], 2);
	buildProgram("debug");
	if (files.some((file) => NEEDS_PLUGIN.test(file))) {
		await buildPlugin({ quick });
		await requireBrowser();
	}
	runWithDsh(nodeArgs);
}
