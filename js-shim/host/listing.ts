// The vault's entries, in the order of the user's language and under any spelling.
import { type Plugin, type TAbstractFile, TFile, type Vault } from "obsidian";

export interface Entry {
	path: string;
	stat: { size: number; ctime: number; mtime: number } | null;
}

/** Making the first one loads the language's tables, which would slow the app's start. */
let collator: Intl.Collator | undefined;
const byPath = (one: TAbstractFile, other: TAbstractFile): number =>
	(collator ??= new Intl.Collator()).compare(one.path, other.path);

/** Only for finding a candidate. The gate decides whether two spellings are one name. */
const folded = (path: string): string =>
	path
		.normalize("NFC")
		.replace(/[\u00a0\u202f]/g, " ")
		.toLowerCase();

export function toEntry(entry: TAbstractFile): Entry {
	if (!(entry instanceof TFile)) return { path: entry.path, stat: null };
	const { size, ctime, mtime } = entry.stat;
	return { path: entry.path, stat: { size, ctime: Math.round(ctime), mtime: Math.round(mtime) } };
}

export class Listing {
	/** Grows with each change to any entry. */
	generation = 0;
	private readonly vault: Vault;
	private sorted: TAbstractFile[] = [];
	private isSorted = false;
	private byFoldedPath: Map<string, TAbstractFile> | undefined;
	private readonly versions = new WeakMap<TAbstractFile, number>();
	private lastVersion = 0;

	constructor(plugin: Plugin) {
		this.vault = plugin.app.vault;
		plugin.registerEvent(this.vault.on("create", (entry) => this.follow(undefined, entry)));
		plugin.registerEvent(this.vault.on("rename", (entry, oldPath) => this.follow(oldPath, entry)));
		plugin.registerEvent(this.vault.on("delete", (entry) => this.follow(entry.path)));
		plugin.registerEvent(this.vault.on("modify", (entry) => this.followWrite(entry)));
	}

	/** Not the time of the last change, which a script can set. */
	version(path: string): number {
		const file = this.vault.getFileByPath(path);
		const version = (file && this.versions.get(file)) ?? ++this.lastVersion;
		if (file) this.versions.set(file, version);
		return version;
	}

	entryLike(path: string): TAbstractFile | undefined {
		const exact = this.vault.getAbstractFileByPath(path);
		if (exact) return exact;
		this.byFoldedPath ??= new Map(this.vault.getAllLoadedFiles().map((entry) => [folded(entry.path), entry]));
		return this.byFoldedPath.get(folded(path));
	}

	/** The entry and all below it. The empty path is the root. */
	entries(path: string): TAbstractFile[] {
		if (path === "") return this.everything();
		const top = this.vault.getAbstractFileByPath(path);
		const found = top ? [top] : [];
		for (const entry of found)
			for (const child of this.vault.getFolderByPath(entry.path)?.children ?? []) found.push(child);
		return found.sort(byPath);
	}

	/** By its place among all entries, which stands until the generation changes. */
	fileAt(position: number): TFile {
		const entry = this.sorted[position];
		if (entry instanceof TFile) return entry;
		throw new Error("The listing has no such file.");
	}

	/** It starts from the last order, since sorting what is nearly sorted takes one pass. */
	private everything(): TAbstractFile[] {
		if (this.isSorted) return this.sorted;
		const unplaced = new Set(this.vault.getAllLoadedFiles());
		const kept = this.sorted.filter((entry) => unplaced.delete(entry));
		this.sorted = [...kept, ...unplaced].sort(byPath);
		this.isSorted = true;
		return this.sorted;
	}

	private followWrite(entry: TAbstractFile): void {
		this.generation++;
		this.versions.delete(entry);
	}

	private follow(oldPath: string | undefined, entry?: TAbstractFile): void {
		this.generation++;
		this.isSorted = false;
		if (oldPath !== undefined) this.byFoldedPath?.delete(folded(oldPath));
		if (entry) this.byFoldedPath?.set(folded(entry.path), entry);
	}
}
