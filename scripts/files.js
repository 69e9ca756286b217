// Where things are, and how they are read and written.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

export const ROOT = dirname(import.meta.dirname);
export const DIST = join(ROOT, "dist");

/** Where the user typed the command. npm itself moves to the package's root. */
export const USER_FOLDER = process.env.INIT_CWD ?? process.cwd();

/**
 * Where a tool is installed: in the user's cache, for every checkout to share.
 * @param {string} name
 */
export function toolFolder(name) {
	const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
	const cache = (process.platform === "win32" ? LOCALAPPDATA : XDG_CACHE_HOME) || join(homedir(), ".cache");
	return join(cache, "gatehouse", name);
}

/**
 * @param {string} text
 * @returns {unknown}
 */
export function parseJson(text) {
	return JSON.parse(text);
}

/** @param {string} path */
export function readJson(path) {
	return parseJson(readFileSync(path, "utf8"));
}

/**
 * Replaces a file in one step, so that a running app or test never reads half of it.
 * @param {string} path
 * @param {string | Uint8Array} content
 */
export function writeAtomically(path, content) {
	const draft = `${path}.${process.pid}.tmp`;
	mkdirSync(dirname(path), { recursive: true });
	try {
		writeFileSync(draft, content);
		renameSync(draft, path);
	} finally {
		rmSync(draft, { force: true });
	}
}
