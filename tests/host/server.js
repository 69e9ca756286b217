// Serves the playground: the test host with a file list, on an in-memory copy of a vault folder.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readPluginFolder } from "./plugin-folder.js";
import { serveSite } from "./site.js";

export function* readVault(folder, prefix = "") {
	for (const entry of readdirSync(folder, { withFileTypes: true })) {
		if (entry.name.startsWith(".")) continue;
		const path = prefix + entry.name;
		if (entry.isFile()) yield { path, base64: readFileSync(join(folder, entry.name), "base64") };
		if (entry.isDirectory()) {
			yield { path };
			yield* readVault(join(folder, entry.name), `${path}/`);
		}
	}
}

export async function serve({ plugins = [], vault, port }) {
	// Read on every visit, so that reloading the page picks up a new build.
	const getLaunch = () => ({
		playground: true,
		plugins: plugins.map(readPluginFolder),
		entries: vault ? [...readVault(vault)] : [],
	});
	getLaunch(); // A wrong folder should fail here, in the terminal.
	return serveSite(getLaunch, port);
}
