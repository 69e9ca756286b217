// Builds the three files that Obsidian installs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, ROOT, writeAtomically } from "../files.js";
import { installWasmTarget, WASM_TARGET } from "../setup/rust.js";
import { announce, Failure } from "../shell.js";
import { bundlePlugin, bundleStyles } from "./bundle.js";
import { readWorkspace } from "./crates.js";
import { findPackages, formatNotices } from "./notices.js";
import { buildCore } from "./wasm.js";

/** Half of the largest file that Obsidian Sync's standard plan carries. */
const MAIN_JS_BUDGET = 2_500_000;

/** @param {number} bytes */
const inMegabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

/**
 * Engines read a script faster while all of it is ASCII.
 * @param {string} text
 */
const asComment = (text) => `/*!\n${text.replaceAll("*/", "* /").replaceAll("©", "(c)")}\n*/\n`;

/**
 * @param {{ quick?: boolean }} [options] A quick build is larger and slower, and only for development.
 * @returns {Promise<string[]>} The names of the files in dist/.
 */
export async function buildPlugin({ quick = false } = {}) {
	installWasmTarget();
	const workspace = readWorkspace(WASM_TARGET);
	const core = buildCore(workspace, quick);

	announce("Bundling the plugin");
	const script = await bundlePlugin(core);
	const styles = await bundleStyles();
	const main = script.text + asComment(formatNotices([...findPackages(script.inputs), ...workspace.crates]));
	const size = Buffer.byteLength(main);
	if (size >= MAIN_JS_BUDGET && !quick) {
		throw new Failure(`main.js would be ${inMegabytes(size)}. It must stay under ${inMegabytes(MAIN_JS_BUDGET)}.`);
	}

	const manifest = readFileSync(join(ROOT, "manifest.json"));
	const files = { "main.js": main, "styles.css": styles.text, "manifest.json": manifest };
	for (const [name, content] of Object.entries(files)) writeAtomically(join(DIST, name), content);
	announce(`Built dist/ (main.js is ${inMegabytes(size)}, with ${inMegabytes(core.wasm.length)} of wasm inside)`);
	return Object.keys(files);
}
