import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Reads the three files that Obsidian installs for a plugin. */
export function readPluginFolder(folder) {
	const read = (name) => readFileSync(join(folder, name), "utf8");
	return {
		manifest: JSON.parse(read("manifest.json")),
		code: read("main.js"),
		styles: existsSync(join(folder, "styles.css")) ? read("styles.css") : "",
	};
}
