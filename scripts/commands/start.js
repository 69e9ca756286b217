import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { buildPlugin } from "../build/plugin.js";
import { DIST, ROOT, USER_FOLDER } from "../files.js";
import { readOptions } from "../options.js";
import { Failure, messageOf } from "../shell.js";
import { importHost } from "../test-host.js";
import { findConfigFolder, installPlugin } from "../vault.js";

const USAGE = "npm start -- [--vault PATH | --port NUMBER] [--quick]";

/** The browser keeps approvals by address, so the port should be the same each time. */
const USUAL_PORT = 4283;
const ANY_FREE_PORT = 0;

const HOW_TO_SWITCH_ON = `To switch it on:
  1. Open the vault in Obsidian, or restart Obsidian if it is open.
  2. In Settings > Community plugins, choose "Turn on community plugins" if you are asked.
  3. Under "Installed plugins", switch on Gatehouse.`;

/** @param {number | undefined} chosenPort */
async function servePlayground(chosenPort) {
	const { serve } = await importHost("server");
	/** @param {number} port */
	const serveOn = (port) => serve({ plugins: [DIST], vault: join(ROOT, "examples"), port });
	try {
		return await (chosenPort === undefined
			? serveOn(USUAL_PORT).catch(() => serveOn(ANY_FREE_PORT))
			: serveOn(chosenPort));
	} catch (error) {
		throw new Failure(`Could not start the playground: ${messageOf(error)}`);
	}
}

/** @param {string} text */
function parsePort(text) {
	if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
	throw new Failure(`--port needs a number up to 65535, not "${text}".`);
}

/**
 * A shell does not expand the tilde in quotes, or after `--vault=`.
 * @param {string} path
 */
function resolveUserPath(path) {
	return resolve(USER_FOLDER, /^~([/\\]|$)/.test(path) ? join(homedir(), path.slice(1)) : path);
}

/** @param {string[]} args */
export async function main(args) {
	const { vault, port, quick } = readOptions(
		args,
		{ vault: { type: "string" }, port: { type: "string" }, quick: { type: "boolean" } },
		USAGE,
	);
	// Mistakes are caught before the build, which can take minutes.
	const configFolder = vault === undefined ? undefined : findConfigFolder(resolveUserPath(vault));
	const chosenPort = port === undefined ? undefined : parsePort(port);
	await buildPlugin({ quick });

	if (configFolder) {
		console.log(`\nInstalled Gatehouse in ${installPlugin(configFolder)}\n\n${HOW_TO_SWITCH_ON}`);
	} else {
		const { url } = await servePlayground(chosenPort);
		console.log(`\nThe playground is at ${url}\nIt works on a copy of examples/, held in memory. Ctrl+C stops it.`);
	}
}
