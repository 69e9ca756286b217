import { readOptions } from "../options.js";
import { installComponent, installWasmTarget, WASM_TARGET } from "../setup/rust.js";
import { announce, run, runAll, runNode } from "../shell.js";

/** @param {string[]} targets */
const clippy = (...targets) => run("cargo", ["clippy", "--locked", ...targets, "--", "-D", "warnings"]);

/**
 * TypeScript 7. The package named `typescript` stays at 6, the last with the API that typescript-eslint needs.
 * @param {string} folder One with a tsconfig.json.
 */
const tsc = (folder) => runNode(["node_modules/@typescript/native/bin/tsc", "--project", folder, "--noEmit"]);

/** @param {string[]} args */
export async function main(args) {
	readOptions(args, {}, "npm run lint");
	installWasmTarget();
	installComponent("rustfmt");
	installComponent("clippy");

	await runAll({
		rustfmt: () => run("cargo", ["fmt", "--check"]),
		"Clippy, native": () => clippy("--all-targets"),
		"Clippy, wasm": () => clippy("--lib", "--target", WASM_TARGET),
		Prettier: () => runNode(["node_modules/prettier/bin/prettier.cjs", "--check", "."]),
		ESLint: () => runNode(["node_modules/eslint/bin/eslint.js", "--max-warnings=0", "."]),
		"TypeScript, shim": () => tsc("."),
		"TypeScript, worker": () => tsc("js-shim/worker"),
		"TypeScript, lifeline": () => tsc("js-shim/chat/server/lifeline"),
		"TypeScript, scripts": () => tsc("scripts"),
		"TypeScript, DSH bundle": () => tsc("dsh-bundle"),
	});
	announce("No findings");
}
