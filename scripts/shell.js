// Running other programs, and telling the user about it.
import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { ROOT } from "./files.js";

/** @typedef {import("node:child_process").SpawnSyncOptions} Options */

/** An error whose message says it all, so it is shown without a stack trace. */
export class Failure extends Error {}

/** @param {string} step */
export function announce(step) {
	console.log(`==> ${step}`);
}

/**
 * Runs a program in the repository's root, and throws unless it succeeds.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {string} What it printed, if that was piped.
 */
export function run(program, args, options) {
	const { error, status, signal, stdout } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", ...options });
	if (error) throw new Failure(`Could not run ${program}: ${error.message}`);
	if (status !== 0) {
		const command = [program, ...args.slice(0, 1)].map((word) => basename(word)).join(" ");
		throw new Failure(`"${command}" failed with ${signal ?? `exit code ${status}`}.`);
	}
	return String(stdout ?? "").trim();
}

/**
 * Runs a program and returns what it printed.
 * @param {string} program
 * @param {string[]} args
 */
export function capture(program, args) {
	return run(program, args, { stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity });
}

/**
 * @param {string} program
 * @param {string[]} args
 */
export function succeeds(program, args) {
	return spawnSync(program, args, { cwd: ROOT, stdio: "ignore" }).status === 0;
}

/**
 * Runs Node. Tools from npm go through here, because on Windows their launchers need a shell.
 * @param {string[]} args
 * @param {Options} [options]
 */
export function runNode(args, options) {
	run(process.execPath, args, options);
}

/**
 * Carries on past a step that fails, so that one run shows everything that is wrong.
 * @param {Record<string, () => unknown>} steps By name.
 */
export async function runAll(steps) {
	const failures = [];
	for (const [name, step] of Object.entries(steps)) {
		announce(name);
		try {
			await step();
		} catch (error) {
			if (!(error instanceof Failure)) throw error;
			failures.push(`${name}: ${error.message}`);
		}
	}
	if (failures.length > 0) throw new Failure(failures.join("\n"));
}

/** @param {unknown} error */
export function messageOf(error) {
	return error instanceof Error ? error.message : String(error);
}
