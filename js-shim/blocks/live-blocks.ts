// All scripts that are on show, and the moment at which those that are out of date run again.
import { debounce } from "obsidian";
import type { Services } from "../services.ts";
import type { LiveScript } from "./live-script.ts";

/** Long enough for a save and its metadata to arrive as one change. */
const SETTLE_MS = 250;

export class LiveBlocks {
	readonly all = new Set<LiveScript>();
	readonly layoutReady: Promise<void>;
	/** A new core knows nothing of what these have read. */
	private unwatched: LiveScript[] = [];

	constructor(readonly services: Services) {
		const { app, plugin, core, host, runner } = services;
		this.layoutReady = new Promise((resolve) => app.workspace.onLayoutReady(resolve));
		const checkSoon = debounce(() => this.check(), SETTLE_MS);
		const refreshCards = (): void => this.all.forEach((script) => script.refreshCard());
		host.changes.on("changed", checkSoon);
		runner.on("ended", checkSoon);
		runner.on("consented", refreshCards);
		runner.on("surface-changed", debounce(refreshCards));
		core.on("settings-changed", refreshCards);
		core.on("settings-changed", checkSoon);
		core.on("crashed", () => (this.unwatched = [...this.all]));
		host.changes.on("changed", () => this.unwatched.splice(0).forEach((script) => script.outdate()));
		plugin.register(() => {
			checkSoon.cancel();
			this.all.forEach((script) => script.unload());
		});
	}

	private check(): void {
		const { core } = this.services;
		if (!core.isStarted) return;
		core.catchUp();
		const outdated = new Set(core.query("outdated"));
		for (const script of this.all) if (outdated.has(script.run)) script.outdate();
	}
}
