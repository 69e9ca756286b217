// Makes a note's record for the metadata cache.
import MarkdownIt from "markdown-it";
import { parse as parseYaml } from "yaml";
import { getFrontMatterInfo } from "../helpers.js";
import { blankFrontmatter, BLOCK_ID, CALLOUT, isExternal, readWikilink, TAG, TASK, WIKILINK } from "./syntax.js";

// markdown-it gives positions for blocks only, so links and tags are found line by line instead.
const blockParser = new MarkdownIt({ html: true }).disable(["inline", "linkify", "replacements", "smartquotes"]);

const CODE_SPAN = /(`+).*?\1/;
const MARKDOWN_LINK = /(!?)\[([^[\]]*)\]\((?:<([^>]+)>|([^\s)]+))[^)]*\)/;
const INLINE = new RegExp([CODE_SPAN, WIKILINK, MARKDOWN_LINK, TAG].map(({ source }) => source).join("|"), "gu");

const SECTION_TYPES = {
	blockquote_open: "blockquote",
	bullet_list_open: "list",
	code_block: "code",
	fence: "code",
	heading_open: "heading",
	hr: "thematicBreak",
	html_block: "html",
	ordered_list_open: "list",
	paragraph_open: "paragraph",
	table_open: "table",
};

export const referencesOf = ({ frontmatterLinks = [], links = [], embeds = [] }) => [
	...frontmatterLinks,
	...links,
	...embeds,
];

class NoteParser {
	record = {};
	#lines = [];
	#offsets = [];

	constructor(text) {
		let offset = 0;
		for (const [line, ending] of Array.from(text.matchAll(/([^\r\n]*)(\r\n?|\n|$)/g), (match) => match.slice(1))) {
			this.#lines.push(line);
			this.#offsets.push(offset);
			offset += line.length + ending.length;
		}
		const info = getFrontMatterInfo(text);
		if (info.exists) this.#readFrontmatter(info.frontmatter);
		this.#readBlocks(blockParser.parse(blankFrontmatter(text, info.contentStart), {}));
	}

	#add(list, item) {
		(this.record[list] ??= []).push(item);
	}

	#point(line, col) {
		return { line, col, offset: this.#offsets[line] + col };
	}

	#span([first, end], col = 0) {
		let last = end - 1;
		while (last > first && this.#lines[last].trim() === "") last--;
		return { start: this.#point(first, col), end: this.#point(last, this.#lines[last].length) };
	}

	#readFrontmatter(yaml) {
		const position = this.#span([0, yaml.split("\n").length + 1]);
		this.#add("sections", { type: "yaml", position });
		let frontmatter;
		try {
			// Records are plain JSON, which also rules out an alias that contains itself.
			frontmatter = JSON.parse(JSON.stringify(parseYaml(yaml, { logLevel: "error" })));
		} catch {
			return; // A note with malformed YAML has no properties.
		}
		if (frontmatter?.constructor !== Object) return;
		Object.assign(this.record, { frontmatter, frontmatterPosition: position });
		this.#readPropertyLinks(frontmatter, "");
	}

	#readPropertyLinks(properties, prefix) {
		for (const [name, value] of Object.entries(properties)) {
			if (value && typeof value === "object") this.#readPropertyLinks(value, `${prefix}${name}.`);
			const match = typeof value === "string" && WIKILINK.exec(value);
			if (match?.[0] !== value) continue;
			this.#add("frontmatterLinks", { key: prefix + name, original: value, ...readWikilink(match[2]) });
		}
	}

	#readBlocks(tokens) {
		const openItems = [];
		let section;
		tokens.forEach(({ type, level, map, tag, content }, index) => {
			if (level === 0 && map && SECTION_TYPES[type]) {
				const isCallout = type === "blockquote_open" && CALLOUT.test(tokens[index + 2]?.content);
				section = { type: isCallout ? "callout" : SECTION_TYPES[type], position: this.#span(map) };
				this.#add("sections", section);
			}
			if (type === "heading_open") {
				this.#add("headings", { heading: tokens[index + 1].content, level: Number(tag[1]), position: this.#span(map) });
			} else if (type === "list_item_open") {
				// A top-level item's parent is minus the line on which its list starts.
				const parent = openItems.at(-1)?.position.start.line ?? (-section.position.start.line || -1);
				openItems.push(this.#readListItem(tokens, index, parent));
			} else if (type === "list_item_close") {
				openItems.pop();
			} else if (type === "tr_open") {
				this.#readInline(map);
			} else if (type === "inline" && map) {
				this.#readInline(map);
				this.#readBlockId(content, openItems.at(-1) ?? section);
			}
		});
	}

	#readListItem(tokens, index, parent) {
		const [first] = tokens[index].map;
		const inline = tokens[index + 1].type === "paragraph_open" ? tokens[index + 2] : null;
		const indent = this.#lines[first].search(/[^\s>]/);
		const item = { parent, position: this.#span([first, inline?.map[1] ?? first + 1], indent) };
		const task = inline && TASK.exec(inline.content);
		if (task) item.task = task[1];
		this.#add("listItems", item);
		return item;
	}

	#readBlockId(content, owner) {
		const id = content.includes("^") && BLOCK_ID.exec(content)?.[1];
		if (!id) return;
		owner.id = id;
		(this.record.blocks ??= {})[id.toLowerCase()] = { id, position: owner.position };
	}

	#readInline([first, end]) {
		for (let line = first; line < end; line++) {
			if (!/[[#]/.test(this.#lines[line])) continue;
			for (const match of this.#lines[line].matchAll(INLINE)) {
				const [original, code, wikiBang, inside, bang, displayText, bracketedUrl, url = bracketedUrl] = match;
				const position = {
					start: this.#point(line, match.index),
					end: this.#point(line, match.index + original.length),
				};
				if (inside) {
					this.#add(wikiBang ? "embeds" : "links", { ...readWikilink(inside), original, position });
				} else if (url && !isExternal(url)) {
					const link = blockParser.utils.lib.mdurl.decode(url);
					this.#add(bang ? "embeds" : "links", { link, displayText, original, position });
				} else if (!url && !code) {
					this.#add("tags", { tag: original, position });
				}
			}
		}
	}
}

export const parseNote = (text) => new NoteParser(text).record;
