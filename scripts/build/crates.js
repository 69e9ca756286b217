// What Cargo knows about the wasm build.
import { dirname } from "node:path";
import { parseJson } from "../files.js";
import { WASM_TARGET } from "../setup/rust.js";
import { capture } from "../shell.js";

/**
 * @typedef {{ name: string, version: string, license: string | null, folder: string }} Library
 * @typedef {{ targetFolder: string, crates: Library[] }} Workspace
 * @typedef {{ name: string, version: string, license: string | null, source: string | null, manifest_path: string }} Package
 */

/** @returns {Workspace} Cargo's output folder, and the crates of others that are linked into the wasm. */
export function readWorkspace() {
	const metadata = /** @type {{ target_directory: string, packages: Package[] }} */ (
		parseJson(capture("cargo", ["metadata", "--locked", "--format-version=1", `--filter-platform=${WASM_TARGET}`]))
	);
	const onlyLinked = [`--target=${WASM_TARGET}`, "--edges=normal,no-proc-macro"];
	const linked = capture("cargo", ["tree", "--locked", "--prefix=none", ...onlyLinked]).split(/\r?\n/);
	return {
		targetFolder: metadata.target_directory,
		crates: metadata.packages
			.filter(({ name, version, source }) => source && linked.includes(`${name} v${version}`))
			.map(({ name, version, license, manifest_path }) => ({ name, version, license, folder: dirname(manifest_path) })),
	};
}
