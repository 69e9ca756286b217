import { buildPlugin } from "../build/plugin.js";
import { readOptions } from "../options.js";

/** @param {string[]} args */
export async function main(args) {
	await buildPlugin(readOptions(args, { quick: { type: "boolean" } }, "npm run build -- [--quick]"));
}
