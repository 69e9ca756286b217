// Finds the notes that link to a name, without a pass over the vault for every move.
import { type App, getLinkpath, type Plugin, type TFile } from "obsidian";

const nameOf = (path: string): string =>
	path
		.normalize()
		.toLowerCase()
		.replace(/^.*\/|\.md$/g, "");

export class Linkers {
	private readonly app: App;
	/** Only ever grows, so each candidate is checked again. A file keeps its identity when it moves. */
	private candidates: Map<string, Set<TFile>> | undefined;

	constructor(plugin: Plugin) {
		this.app = plugin.app;
		plugin.registerEvent(this.app.metadataCache.on("changed", (note) => this.add(note)));
	}

	/** Each as the note's path and its link's target. */
	of(fileNames: string[]): [string, string][] {
		const { vault, metadataCache } = this.app;
		if (!this.candidates) {
			this.candidates = new Map();
			for (const note of vault.getMarkdownFiles()) this.add(note);
		}
		const names = new Set(fileNames.map(nameOf));
		const notes = new Set([...names].flatMap((name) => [...(this.candidates?.get(name) ?? [])]));
		return [...notes].flatMap((note) => {
			if (vault.getFileByPath(note.path) !== note) return [];
			const linkpaths = this.linkpathsOf(note).filter((linkpath) => names.has(nameOf(linkpath)));
			const targets = linkpaths.flatMap((linkpath) => metadataCache.getFirstLinkpathDest(linkpath, note.path) ?? []);
			return targets.map(({ path }): [string, string] => [note.path, path]);
		});
	}

	private add(note: TFile): void {
		if (!this.candidates) return;
		for (const name of this.linkpathsOf(note).map(nameOf)) {
			this.candidates.set(name, (this.candidates.get(name) ?? new Set<TFile>()).add(note));
		}
	}

	private linkpathsOf(note: TFile): string[] {
		const { links = [], embeds = [], frontmatterLinks = [] } = this.app.metadataCache.getFileCache(note) ?? {};
		return [...links, ...embeds, ...frontmatterLinks].map(({ link }) => getLinkpath(link));
	}
}
