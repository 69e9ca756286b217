import { buildPlugin } from "../build/plugin.js";
import { buildProgram } from "../build/program.js";
import { Failure, runNode } from "../shell.js";
import { readTestArguments } from "../test-files.js";
import { requireBrowser } from "../test-host.js";

/** @param {string[]} args */
export async function main(args) {
	if (process.platform !== "linux") throw new Failure("The stress tests need Linux.");
	// One file at a time, since each takes all the processor or memory that it can get.
	const { quick, nodeArgs } = readTestArguments(args, ["tests/stress"], 1);
	await buildPlugin({ quick });
	buildProgram("debug");
	await requireBrowser();
	runNode(nodeArgs);
}
