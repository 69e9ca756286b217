// Installs DeepSeek Harness for the tests, and the pnpm that `dsh plugin add` runs.
import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { toolFolder } from "../files.js";
import { announce, Failure, run, succeeds } from "../shell.js";

const DSH_VERSION = "0.2.1rc2";
const PNPM_VERSION = "12.31.0";

/**
 * @param {string} name
 * @param {(folder: string) => void} fill
 */
function installOnce(name, fill) {
	const folder = toolFolder(name);
	if (existsSync(folder)) return folder;
	announce(`Installing ${name} into ${folder} (once)`);
	// An install that is cut short must not pass for a whole one.
	const draft = `${folder}.${process.pid}.tmp`;
	try {
		fill(draft);
		renameSync(draft, folder);
	} finally {
		rmSync(draft, { recursive: true, force: true });
	}
	return folder;
}

/** @returns {string} The path of the executable. */
export function installDsh() {
	const folder = installOnce(`dsh-${DSH_VERSION}`, (target) => {
		if (!succeeds("python3", ["-m", "pip", "--version"])) {
			throw new Failure("DSH comes as a Python package, and python3 with pip was not found.");
		}
		const wheel = `deepseek-harness-runtime-bin==${DSH_VERSION}`;
		run("python3", ["-m", "pip", "install", "--quiet", "--only-binary=:all:", "--target", target, wheel]);
	});
	const locate = "import deepseek_harness_runtime as runtime; print(runtime.bundled_runtime_path())";
	return run("python3", ["-c", locate], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
}

/** @returns {string} The folder to put on the PATH. */
export function installPnpm() {
	const folder = installOnce(`pnpm-${PNPM_VERSION}`, (target) =>
		run("npm", ["install", "--prefix", target, "--no-audit", "--no-fund", "--ignore-scripts", `pnpm@${PNPM_VERSION}`]),
	);
	return join(folder, "node_modules/.bin");
}
