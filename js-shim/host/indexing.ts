// Knows which notes Obsidian's metadata cache has not caught up with.
import { type App, type Plugin, type TAbstractFile, TFile } from "obsidian";
import type { Linkers } from "./linkers.ts";

export type Indexed = "listed" | "parsed" | "resolved" | { note: string };

/** Obsidian never indexes some files. With no progress for this long, what is left is given up on. */
const PATIENCE_MS = 10_000;

const isNote = (entry: TAbstractFile): entry is TFile => entry instanceof TFile && entry.extension === "md";

export class Indexing {
	private readonly app: App;
	private readonly unparsed = new Set<TAbstractFile>();
	private readonly unresolved = new Set<TAbstractFile>();
	/** Where files have come or gone, which changes the links of notes that were not touched. */
	private readonly placed = new Set<string>();
	private readonly waiting = new Map<() => void, Indexed>();
	private hasLooked = false;
	private progressAt = 0;
	private timer: number | undefined;

	constructor(
		plugin: Plugin,
		private readonly linkers: Linkers,
	) {
		const { vault, metadataCache, workspace } = (this.app = plugin.app);
		const outdate = (entry: TAbstractFile): void =>
			void (workspace.layoutReady && isNote(entry) && this.unparsed.add(entry));
		const place = (path: string): void => void (workspace.layoutReady && this.placed.add(path));
		const events = [
			vault.on("create", ({ path }) => place(path)),
			vault.on("delete", ({ path }) => place(path)),
			vault.on("rename", ({ path }, oldPath) => [path, oldPath].forEach(place)),
			metadataCache.on("resolved", () => this.placed.clear()),
			vault.on("create", outdate),
			vault.on("modify", outdate),
			vault.on("rename", (entry) => (isNote(entry) ? this.lookAt(entry) : this.progress(entry, "resolved"))),
			vault.on("delete", (entry) => this.progress(entry, "resolved")),
			metadataCache.on("changed", (file) => this.progress(file, "parsed")),
			metadataCache.on("resolve", (file) => this.unparsed.has(file) || this.progress(file, "resolved")),
		];
		for (const event of events) plugin.registerEvent(event);
		workspace.onLayoutReady(() => this.wake());
		plugin.register(() => this.giveUp());
	}

	isIndexed(what: Indexed): boolean {
		if (!this.app.workspace.layoutReady) return false;
		if (what === "listed") return true;
		if (!this.hasLooked) for (const note of this.app.vault.getMarkdownFiles()) this.lookAt(note);
		this.hasLooked = true;
		if (what === "resolved") return this.isResolved();
		if (what === "parsed") return this.unparsed.size === 0;
		const note = this.unparsed.size > 0 && this.app.vault.getFileByPath(what.note);
		return !note || !this.unparsed.has(note);
	}

	untilIndexed(what: Indexed): Promise<void> {
		if (this.waiting.size === 0) this.progressAt = Date.now();
		this.timer ??= window.setInterval(() => Date.now() - this.progressAt > PATIENCE_MS && this.giveUp(), 1000);
		return new Promise((resolve) => this.waiting.set(resolve, what));
	}

	private isResolved(): boolean {
		if (this.placed.size > 0 && !this.linkers.isPrepared) {
			void this.linkers.prepare().then(() => this.wake());
			return false;
		}
		if (this.placed.size > 0) for (const note of this.linkers.lagging(this.placed)) this.unresolved.add(note);
		this.placed.clear();
		return this.unparsed.size + this.unresolved.size === 0;
	}

	private lookAt(note: TFile): void {
		const { metadataCache } = this.app;
		if (!metadataCache.getFileCache(note)) this.unparsed.add(note);
		else if (!metadataCache.resolvedLinks[note.path]) this.unresolved.add(note);
	}

	private progress(entry: TAbstractFile, stage: "parsed" | "resolved"): void {
		this.unparsed.delete(entry);
		if (stage === "parsed") this.unresolved.add(entry);
		else this.unresolved.delete(entry);
		this.progressAt = Date.now();
		this.wake();
	}

	private giveUp(): void {
		this.unparsed.clear();
		this.unresolved.clear();
		this.wake(true);
	}

	private wake(all = false): void {
		for (const [resolve, what] of this.waiting) {
			if (!all && !this.isIndexed(what)) continue;
			this.waiting.delete(resolve);
			resolve();
		}
		if (this.waiting.size > 0 || this.timer === undefined) return;
		window.clearInterval(this.timer);
		this.timer = undefined;
	}
}
