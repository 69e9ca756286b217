// Gathers what changes in the vault, until the gate next takes its turn.
import { Events, type Plugin } from "obsidian";
import type { Changes } from "../core/protocol.ts";

/** Triggers `changed`. */
export class ChangeLog extends Events {
	/** Off until there is a gate, which then starts from the vault as it is. */
	isKept = false;
	private paths: Record<keyof Changes, Set<string>> | undefined;

	constructor(plugin: Plugin) {
		super();
		const { vault, metadataCache } = plugin.app;
		const events = [
			vault.on("create", ({ path }) => this.add("placed", path)),
			vault.on("delete", ({ path }) => this.add("placed", path)),
			vault.on("rename", ({ path }, oldPath) => [path, oldPath].forEach((end) => this.add("placed", end))),
			vault.on("modify", ({ path }) => this.add("written", path)),
			metadataCache.on("changed", ({ path }) => this.add("parsed", path)),
			metadataCache.on("resolve", ({ path }) => this.add("resolved", path)),
		];
		for (const event of events) plugin.registerEvent(event);
	}

	take(): Changes | undefined {
		if (!this.paths) return undefined;
		const { placed, written, parsed, resolved } = this.paths;
		this.paths = undefined;
		return { placed: [...placed], written: [...written], parsed: [...parsed], resolved: [...resolved] };
	}

	private add(kind: keyof Changes, path: string): void {
		if (!this.isKept) return;
		this.paths ??= { placed: new Set(), written: new Set(), parsed: new Set(), resolved: new Set() };
		this.paths[kind].add(path);
		this.trigger("changed");
	}
}
