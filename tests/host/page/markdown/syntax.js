// The pieces of Obsidian's own syntax that both the metadata cache and the reading view must recognise.

export const WIKILINK = /(!?)\[\[([^[\]\n]+)\]\]/;
export const TAG = /(?<!\S)#(?!\d+(?![\p{L}\p{N}_/-]))[\p{L}\p{N}_/-]+/u;
export const TASK = /^\[(.)\](?: |$)/;
export const CALLOUT = /^\[!([\w-]+)\][+-]? *(.*)\n?/;
export const BLOCK_ID = /(?:^|\s)\^([a-zA-Z0-9-]+)$/;

export const isExternal = (url) => /^[a-z][a-z0-9+.-]*:/i.test(url);

export function readWikilink(inside) {
	const [link, ...alias] = inside.split(/\\?\|/);
	const displayText = alias.length > 0 ? alias.join("|") : link.split("#").filter(Boolean).join(" > ");
	return { link: link.trim(), displayText: displayText.trim() };
}

/** Replaces the frontmatter by as many empty lines, so that tokens keep the note's line numbers. */
export const blankFrontmatter = (text, contentStart) =>
	text.slice(0, contentStart).replace(/[^\n]+/g, "") + text.slice(contentStart);
