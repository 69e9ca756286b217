// Optimises the wasm with Binaryen's wasm-opt.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, writeAtomically } from "../files.js";
import { announce, runNode } from "../shell.js";

const BINARYEN = join(ROOT, "node_modules/binaryen");

const IOS_15_1_FEATURES = [
	"bulk-memory",
	"multivalue",
	"mutable-globals",
	"nontrapping-float-to-int",
	"reference-types",
	"sign-ext",
];

const FLAGS = [
	"-O2",
	// Engines compile a function whole, on its first call. Without this, each dispatcher swallows all that it calls.
	"--one-caller-inline-max-function-size=100",
	"--strip-producers",
	"--strip-target-features",
	"--mvp-features",
	...IOS_15_1_FEATURES.map((feature) => `--enable-${feature}`),
];

/**
 * wasm-opt is slow, so its last result is kept under a hash of all that went into it.
 * @param {string} input The path of a wasm file, in a folder that may be written to.
 * @param {string} cacheFolder
 * @returns {Buffer}
 */
export function optimise(input, cacheFolder) {
	const hash = createHash("sha256")
		.update(readFileSync(join(BINARYEN, "package.json")))
		.update(FLAGS.join(" "))
		.update(readFileSync(input))
		.digest("hex");
	const cached = join(cacheFolder, `${hash}.wasm`);
	if (existsSync(cached)) return readFileSync(cached);

	announce("Optimising the wasm (--quick skips this)");
	const output = `${input}.optimised`;
	runNode([join(BINARYEN, "bin/wasm-opt"), input, ...FLAGS, "--output", output]);
	const optimised = readFileSync(output);
	rmSync(cacheFolder, { recursive: true, force: true });
	writeAtomically(cached, optimised);
	return optimised;
}
