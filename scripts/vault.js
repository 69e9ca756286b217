// Installs the built plugin into a real vault.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { DIST, readJson, writeAtomically } from "./files.js";
import { Failure, messageOf } from "./shell.js";

const PLUGIN_FILES = ["main.js", "styles.css", "manifest.json"];
const DEFAULT_CONFIG_FOLDER = ".obsidian";

/** @param {string} path */
const isFolder = (path) => existsSync(path) && statSync(path).isDirectory();

/**
 * @param {string} vault
 * @returns {string} The path of the folder in which Obsidian keeps the vault's settings and plugins.
 */
export function findConfigFolder(vault) {
	if (!isFolder(vault)) throw new Failure(`There is no folder at ${vault}.`);
	if (isFolder(join(vault, DEFAULT_CONFIG_FOLDER))) return join(vault, DEFAULT_CONFIG_FOLDER);

	// The user may have given it another name, which has to start with a dot.
	const [renamed, ...others] = readdirSync(vault).filter(
		(name) => name.startsWith(".") && existsSync(join(vault, name, "core-plugins.json")),
	);
	if (!renamed) {
		throw new Failure(
			`${vault} is not an Obsidian vault: it has no ${DEFAULT_CONFIG_FOLDER} folder.\n` +
				"Give the vault's top folder, or open this one as a vault in Obsidian first.",
		);
	}
	if (others.length > 0) {
		throw new Failure(
			`${vault} has several config folders: ${[renamed, ...others].join(", ")}.\n` +
				'Run "npm run build", and copy the files in dist/ to plugins/gatehouse/ in the one that you use.',
		);
	}
	return join(vault, renamed);
}

/**
 * Leaves every other file in the plugin's folder alone: data.json holds the user's settings.
 * @param {string} configFolder
 * @returns {string} The plugin's folder.
 */
export function installPlugin(configFolder) {
	const { id } = /** @type {{ id: string }} */ (readJson(join(DIST, "manifest.json")));
	const folder = join(configFolder, "plugins", id);
	try {
		for (const name of PLUGIN_FILES) writeAtomically(join(folder, name), readFileSync(join(DIST, name)));
	} catch (error) {
		throw new Failure(`Could not install into ${folder}: ${messageOf(error)}`);
	}
	return folder;
}
