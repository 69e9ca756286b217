// Obsidian mends a canvas when a file in it moves, but its metadata cache does not tell which canvas holds what.
import { type Plugin, type TAbstractFile, TFile, type Vault } from "obsidian";

export type LinkpathsIn = (canvas: string) => string[];

export class Canvases {
	private readonly vault: Vault;
	/** Each with its links, once they have been read. */
	private known: Map<TFile, Promise<string[]> | undefined> | undefined;

	constructor(
		plugin: Plugin,
		private readonly linkpathsIn: LinkpathsIn,
	) {
		const vault = (this.vault = plugin.app.vault);
		const look = (entry: TAbstractFile): void => this.look(entry);
		const events = [
			vault.on("create", look),
			vault.on("modify", look),
			vault.on("rename", look),
			vault.on("delete", (entry) => entry instanceof TFile && this.known?.delete(entry)),
		];
		for (const event of events) plugin.registerEvent(event);
	}

	async linkpaths(): Promise<[TFile, string[]][]> {
		if (!this.known) {
			this.known = new Map();
			for (const file of this.vault.getFiles()) this.look(file);
		}
		const all: [TFile, string[]][] = [];
		for (const [canvas, read] of [...this.known]) {
			const reading = read ?? this.read(canvas);
			if (this.known.has(canvas) && !read) this.known.set(canvas, reading);
			all.push([canvas, await reading]);
		}
		return all;
	}

	/** Obsidian cannot mend what it cannot read. A failure of the gate is not kept. */
	private async read(canvas: TFile): Promise<string[]> {
		const text = await this.vault.cachedRead(canvas).catch(() => "");
		try {
			return this.linkpathsIn(text);
		} catch (error) {
			this.look(canvas);
			throw error;
		}
	}

	private look(entry: TAbstractFile): void {
		if (!(entry instanceof TFile)) return;
		if (entry.extension === "canvas") this.known?.set(entry, undefined);
		else this.known?.delete(entry);
	}
}
