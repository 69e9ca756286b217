// Finds the notes that link to a name, without a pass over the vault for every move.
import { type App, type CachedMetadata, getLinkpath, type Plugin, type TFile } from "obsidian";
import { Pacer } from "../output/pacer.ts";
import { Canvases, type LinkpathsIn } from "./canvases.ts";

function nameOf(path: string): string {
	const name = path
		.slice(path.lastIndexOf("/") + 1)
		.normalize()
		.toLowerCase();
	return name.endsWith(".md") ? name.slice(0, -3) : name;
}

/** In the order in which Obsidian counts them. */
export function linkpathsOf(cache: CachedMetadata | null): string[] {
	const { frontmatterLinks = [], links = [], embeds = [] } = cache ?? {};
	return [...frontmatterLinks, ...links, ...embeds].map(({ link }) => getLinkpath(link));
}

export class Linkers {
	isPrepared = false;
	private readonly app: App;
	private readonly canvases: Canvases;
	/** Only ever grows, so each candidate is checked again. A file keeps its identity when it moves. */
	private readonly candidates = new Map<string, Set<TFile>>();
	private preparing: Promise<void> | undefined;

	constructor(plugin: Plugin, linkpathsIn: LinkpathsIn) {
		this.app = plugin.app;
		this.canvases = new Canvases(plugin, linkpathsIn);
		plugin.registerEvent(this.app.metadataCache.on("changed", (note) => this.preparing && this.add(note)));
	}

	/** The one pass over the vault, which is left until it is needed. */
	prepare(): Promise<void> {
		return (this.preparing ??= this.addAll());
	}

	/** Each as the path of the note or canvas, and its link's target. */
	async of(fileNames: string[]): Promise<[string, string][]> {
		await this.prepare();
		const canvases = await this.canvases.linkpaths();
		return this.targets(fileNames, canvases).flatMap(([source, targets]) =>
			targets.map((target): [string, string] => [source.path, target]),
		);
	}

	/** The notes whose resolved links do not yet show that files came to these paths, or left them. Once prepared. */
	lagging(paths: Set<string>): TFile[] {
		const { vault, metadataCache } = this.app;
		const lags = ([note, targets]: [TFile, string[]]): boolean => {
			const resolved = metadataCache.resolvedLinks[note.path] ?? {};
			const isGone = (target: string): boolean => paths.has(target) && !vault.getFileByPath(target);
			return targets.some((target) => paths.has(target) && !resolved[target]) || Object.keys(resolved).some(isGone);
		};
		return this.targets([...paths])
			.filter(lags)
			.map(([note]) => note);
	}

	/** The files that may link to one of these names, each with the files that those links lead to. */
	private targets(fileNames: string[], canvases: [TFile, string[]][] = []): [TFile, string[]][] {
		const { vault, metadataCache } = this.app;
		const names = new Set(fileNames.map(nameOf));
		const notes = new Set([...names].flatMap((name) => [...(this.candidates.get(name) ?? [])]));
		const existing = [...notes].filter((note) => vault.getFileByPath(note.path) === note);
		const sources = [
			...existing.map((note): [TFile, string[]] => [note, linkpathsOf(metadataCache.getFileCache(note))]),
			...canvases,
		];
		return sources.map(([source, linkpaths]) => {
			const named = linkpaths.filter((linkpath) => names.has(nameOf(linkpath)));
			return [source, named.flatMap((it) => metadataCache.getFirstLinkpathDest(it, source.path)?.path ?? [])];
		});
	}

	private async addAll(): Promise<void> {
		const pacer = new Pacer();
		for (const note of this.app.vault.getMarkdownFiles()) {
			this.add(note);
			await pacer.restIfDue();
		}
		this.isPrepared = true;
	}

	private add(note: TFile): void {
		for (const name of linkpathsOf(this.app.metadataCache.getFileCache(note)).map(nameOf)) {
			this.candidates.set(name, (this.candidates.get(name) ?? new Set<TFile>()).add(note));
		}
	}
}
