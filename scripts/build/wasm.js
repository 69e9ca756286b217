// Compiles the Rust core to wasm, and generates the JavaScript glue for it.
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { installWasmBindgen, WASM_TARGET } from "../setup/rust.js";
import { announce, Failure, run } from "../shell.js";
import { withoutLocalPaths } from "./crates.js";
import { optimise } from "./optimise.js";

/** @typedef {import("./crates.js").Workspace} Workspace */
/** @typedef {{ wasm: Buffer, glue: string }} Core */

/** Deeply nested input has to reach its limit before it reaches the end of the stack, which by default is 1 MB. */
const STACK_BYTES = 4 * 1024 * 1024;

/** A profile of its own, so that quick and full builds do not undo each other's work. */
const QUICK_PROFILE = ['inherits="wasm"', 'lto="off"', "codegen-units=64", "incremental=true"];

/**
 * @param {Workspace} workspace
 * @param {boolean} quick
 * @returns {string} The path of the wasm file.
 */
function compile(workspace, quick) {
	announce("Compiling the Rust core to wasm");
	const profile = quick ? "wasm-quick" : "wasm";
	const settings = quick ? QUICK_PROFILE.map((setting) => `--config=profile.${profile}.${setting}`) : [];
	run("cargo", ["build", "--locked", "--lib", "--target", WASM_TARGET, "--profile", profile, ...settings], {
		env: withoutLocalPaths(workspace, [`-Clink-arg=-zstack-size=${STACK_BYTES}`]),
	});
	return join(workspace.targetFolder, WASM_TARGET, profile, "gatehouse.wasm");
}

/**
 * @param {Workspace} workspace
 * @param {boolean} quick
 * @returns {Core}
 */
export function buildCore(workspace, quick) {
	const version = workspace.crates.find(({ name }) => name === "wasm-bindgen")?.version;
	if (!version) throw new Failure("Cargo.lock does not list wasm-bindgen.");
	const wasmBindgen = installWasmBindgen(version);
	const compiled = compile(workspace, quick);

	using temporary = mkdtempDisposableSync(join(workspace.targetFolder, "bindgen-"));
	const scratch = temporary.path;
	const omissions = ["--no-typescript", "--omit-default-module-path"];
	// A quick build keeps the names of functions, for stack traces.
	if (!quick) omissions.push("--remove-name-section");
	run(wasmBindgen, [compiled, "--target", "no-modules", "--out-dir", scratch, ...omissions]);
	const bound = join(scratch, "gatehouse_bg.wasm");
	return {
		wasm: quick ? readFileSync(bound) : optimise(bound, join(workspace.targetFolder, "wasm-opt")),
		glue: readFileSync(join(scratch, "gatehouse.js"), "utf8"),
	};
}
