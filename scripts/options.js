import { parseArgs } from "node:util";
import { Failure, messageOf } from "./shell.js";

/**
 * Reads a command's options, and answers a mistake with its usage.
 * @template {NonNullable<import("node:util").ParseArgsConfig["options"]>} Options
 * @param {string[]} args
 * @param {Options} options
 * @param {string} usage
 */
export function readOptions(args, options, usage) {
	try {
		return parseArgs({ args, options }).values;
	} catch (error) {
		throw new Failure(`${messageOf(error)}\nUsage: ${usage}`);
	}
}
