// Obsidian mends a canvas when a file in it moves, but its metadata cache does not tell which canvas holds what.
import { type Plugin, type TAbstractFile, TFile, type Vault } from "obsidian";

interface Card {
	file?: unknown;
	background?: unknown;
	text?: unknown;
}

/** The path of a wikilink, of a Markdown link in angle brackets, or of a bare one, which may hold pairs of brackets. */
const LINK = /\[\[([^[\]|#\\]+)|\]\(\s*(?:<([^<>#]+)|((?:[^\s()<>#]|\([^\s()<>#]*\))+))/g;

function decoded(address: string): string {
	try {
		return decodeURIComponent(address);
	} catch {
		return address;
	}
}

function linkpathsIn(json: string): string[] {
	try {
		const { nodes } = JSON.parse(json) as { nodes: Card[] };
		return nodes.flatMap(({ file, background, text }) => {
			const links = typeof text === "string" ? [...text.matchAll(LINK)] : [];
			const written = links.map(([, wiki, bracketed, bare]) => wiki?.trim() ?? decoded(bracketed ?? bare ?? ""));
			return [file, background, ...written].filter((linkpath) => typeof linkpath === "string");
		});
	} catch {
		// Obsidian cannot mend what it cannot read.
		return [];
	}
}

export class Canvases {
	private readonly vault: Vault;
	/** Each with its links, once they have been read. */
	private known: Map<TFile, Promise<string[]> | undefined> | undefined;

	constructor(plugin: Plugin) {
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
			const reading = read ?? this.vault.cachedRead(canvas).then(linkpathsIn, () => []);
			if (this.known.has(canvas) && !read) this.known.set(canvas, reading);
			all.push([canvas, await reading]);
		}
		return all;
	}

	private look(entry: TAbstractFile): void {
		if (!(entry instanceof TFile)) return;
		if (entry.extension === "canvas") this.known?.set(entry, undefined);
		else this.known?.delete(entry);
	}
}
