import {
	type App,
	type CachedMetadata,
	type FrontMatterCache,
	getAllTags,
	getFrontMatterInfo,
	parseFrontMatterAliases,
	parseFrontMatterEntry,
	parseFrontMatterStringArray,
	parseFrontMatterTags,
	resolveSubpath,
	type TFile,
} from "obsidian";
import type { Indexed, Indexing } from "./indexing.ts";
import { type Linkers, linkpathsOf } from "./linkers.ts";
import { toEntry } from "./listing.ts";
import { fileAt, type Operations } from "./operations.ts";
import { linkSettings } from "./undeclared.ts";

interface At {
	path: string;
}

interface From {
	origin: string;
}

interface Property {
	frontmatter: FrontMatterCache | null;
	key: string;
}

/** Below what the gate's JSON parser accepts. */
const MOST_LEVELS = 100;

const isWithin = (levels: number, value: unknown): boolean =>
	typeof value !== "object" ||
	value === null ||
	(levels > 0 && Object.values(value).every((inner) => isWithin(levels - 1, inner)));

/** YAML can refer to itself, or nest without end. One such property must not fail every query. */
function readable(properties: FrontMatterCache): FrontMatterCache {
	if (!Array.isArray(properties) && isWithin(MOST_LEVELS, properties)) return properties;
	return Object.fromEntries(Object.entries(properties).filter(([, value]) => isWithin(MOST_LEVELS - 1, value)));
}

export function metadataOperations(app: App, indexing: Indexing, linkers: Linkers): Operations {
	const { vault, metadataCache, fileManager } = app;
	const cacheAt = (path: string): CachedMetadata | null => metadataCache.getFileCache(fileAt(app, path));
	const notesAt = (paths: string[]): TFile[] =>
		paths.flatMap((path) => vault.getFileByPath(path) ?? []).filter(({ extension }) => extension === "md");

	function factsOf(note: TFile): object {
		const cache = metadataCache.getFileCache(note);
		const tags = [...new Set(cache && getAllTags(cache))];
		return { ...toEntry(note), tags, frontmatter: cache?.frontmatter && readable(cache.frontmatter) };
	}

	return {
		isIndexed: ({ what }: { what: Indexed }) => indexing.isIndexed(what),
		untilIndexed: ({ what }: { what: Indexed }) => indexing.untilIndexed(what),
		linkers: ({ names }: { names: string[] }) => linkers.of(names),
		filePaths: () => {
			const hasMetadata = ({ path, extension }: TFile): boolean =>
				extension === "md" || path in metadataCache.resolvedLinks;
			return vault
				.getFiles()
				.filter(hasMetadata)
				.map(({ path }) => path);
		},
		facts: ({ paths }: { paths: string[] }) => notesAt(paths).map(factsOf),
		links: ({ paths }: { paths: string[] }) => {
			const { resolvedLinks, unresolvedLinks } = metadataCache;
			const sources = paths.filter((path) => vault.getFileByPath(path) && resolvedLinks[path]);
			return sources.map((path) => [path, [resolvedLinks[path], unresolvedLinks[path] ?? {}]]);
		},
		writtenLinks: ({ path }: At) =>
			linkpathsOf(metadataCache.getCache(path)).map((it) => [it, metadataCache.getFirstLinkpathDest(it, path)?.path]),
		withTasks: ({ paths }: { paths: string[] }) =>
			paths.filter((path) => {
				const cache = metadataCache.getCache(path);
				return !cache || cache.listItems?.some(({ task }) => task !== undefined);
			}),
		headings: ({ paths }: { paths: string[] }) =>
			paths.map((path) =>
				(metadataCache.getCache(path)?.headings ?? []).map(({ heading, level, position }) => {
					return { heading, level, line: position.start.line };
				}),
			),

		fileCache: ({ path }: At) => {
			const cache = cacheAt(path);
			return cache?.frontmatter ? { ...cache, frontmatter: readable(cache.frontmatter) } : cache;
		},
		allTags: ({ path }: At) => {
			const cache = cacheAt(path);
			return cache && getAllTags(cache);
		},
		resolveSubpath: ({ path, subpath }: At & { subpath: string }) => {
			const cache = cacheAt(path);
			return cache && resolveSubpath(cache, subpath);
		},
		linkTarget: ({ linkpath, origin }: From & { linkpath: string }) =>
			metadataCache.getFirstLinkpathDest(linkpath, origin)?.path,
		linkSettings: () => linkSettings(app),
		linktext: ({ path, origin, omitMdExtension }: At & From & { omitMdExtension: boolean | null }) =>
			metadataCache.fileToLinktext(fileAt(app, path), origin, omitMdExtension ?? undefined),
		markdownLink: ({ path, origin, subpath, alias }: At & From & { subpath: string | null; alias: string }) =>
			fileManager.generateMarkdownLink(fileAt(app, path), origin, subpath ?? undefined, alias),
		newFileParent: ({ origin, newFile }: From & { newFile: string | null }) =>
			fileManager.getNewFileParent(origin, newFile ?? undefined).path,

		frontmatterInfo: ({ content }: { content: string }) => getFrontMatterInfo(content),
		frontmatterAliases: ({ frontmatter }: Property) => parseFrontMatterAliases(frontmatter),
		frontmatterTags: ({ frontmatter }: Property) => parseFrontMatterTags(frontmatter),
		frontmatterStrings: ({ frontmatter, key }: Property) => parseFrontMatterStringArray(frontmatter, key),
		frontmatterEntry: ({ frontmatter, key }: Property): unknown => parseFrontMatterEntry(frontmatter, key),
	};
}
