import type { App, Plugin } from "obsidian";
import type { Core } from "./core/core.ts";
import type { Host } from "./host/host.ts";
import type { Runner } from "./runs/runner.ts";

/** What every part of the plugin's interface works with. */
export interface Services {
	app: App;
	plugin: Plugin;
	/** Also carries the events `settings-changed` and `history-changed`. */
	core: Core;
	host: Host;
	runner: Runner;
}
