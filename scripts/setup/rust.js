// Adds the Rust tools that are missing.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { toolFolder } from "../files.js";
import { announce, capture, Failure, run, succeeds } from "../shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";

export function requireRustup() {
	if (succeeds("rustup", ["--version"])) return;
	// The terminal in which rustup was installed does not have it on its PATH yet.
	const folder = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "bin");
	process.env.PATH = [process.env.PATH, folder].join(delimiter);
	if (succeeds("rustup", ["--version"])) return;
	throw new Failure(
		"rustup was not found, and Gatehouse's core is written in Rust.\n" +
			"Install it from https://rustup.rs, then run this command again.",
	);
}

export function installWasmTarget() {
	requireRustup();
	if (capture("rustup", ["target", "list", "--installed"]).includes(WASM_TARGET)) return;
	announce(`Adding Rust's ${WASM_TARGET} target`);
	run("rustup", ["target", "add", WASM_TARGET]);
}

/** @param {string} name */
export function installComponent(name) {
	requireRustup();
	if (capture("rustup", ["component", "list", "--installed"]).includes(name)) return;
	announce(`Adding ${name}`);
	run("rustup", ["component", "add", name]);
}

/**
 * The tool must match the crate's version exactly, so it gets a folder of its own and leaves the user's copy alone.
 * @param {string} version
 * @returns {string} The path of the executable.
 */
export function installWasmBindgen(version) {
	const folder = toolFolder(`wasm-bindgen-${version}`);
	const executable = join(folder, "bin", process.platform === "win32" ? "wasm-bindgen.exe" : "wasm-bindgen");
	if (!existsSync(executable)) {
		announce(`Installing wasm-bindgen ${version} into ${folder} (once; this takes a few minutes)`);
		const what = ["wasm-bindgen-cli", "--version", version, "--bin", "wasm-bindgen"];
		run("cargo", ["install", ...what, "--locked", "--root", folder]);
	}
	return executable;
}
