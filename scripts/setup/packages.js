// Keeps node_modules in step with package-lock.json.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJson, ROOT } from "../files.js";
import { announce, run } from "../shell.js";

/** @typedef {{ packages: Record<string, { version?: string, optional?: boolean }> }} Lockfile */

/** Compares versions, not dates: a checkout touches the lock file without changing it. */
function isUpToDate() {
	const record = join(ROOT, "node_modules/.package-lock.json");
	if (!existsSync(record)) return false;
	const installed = /** @type {Lockfile} */ (readJson(record)).packages;
	const wanted = /** @type {Lockfile} */ (readJson(join(ROOT, "package-lock.json"))).packages;
	return Object.entries(wanted).every(([path, { version, optional }]) => {
		const found = installed[path];
		return found ? found.version === version : optional || path === "";
	});
}

export function installPackages() {
	if (isUpToDate()) return;
	announce("Installing npm packages");
	// On Windows, npm is a batch file.
	run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"], { shell: process.platform === "win32" });
}
