// Runs Node with real DSH at hand, and where it can, with nothing but loopback in reach.
import { delimiter } from "node:path";
import { installDsh, installPnpm } from "./setup/dsh.js";
import { announce, Failure, run, runNode, succeeds } from "./shell.js";

/** Arguments for `unshare`, after which a command reaches nothing but its own loopback. */
const LOOPBACK_ONLY = ["--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

/** @param {string[]} args */
export function runWithDsh(args) {
	if (process.platform === "win32") throw new Failure("Running DSH for tests needs a Unix system.");
	const env = { ...process.env, DSH_PROGRAM: installDsh(), PATH: [installPnpm(), process.env.PATH].join(delimiter) };
	if (succeeds("unshare", [...LOOPBACK_ONLY, "true"])) {
		announce("With DSH, in a network of its own");
		run("unshare", [...LOOPBACK_ONLY, process.execPath, ...args], { env });
	} else {
		announce("With DSH, kept on loopback by its settings alone: no network namespace can be made here");
		runNode(args, { env });
	}
}
