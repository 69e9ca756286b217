// markdown-it, taught Obsidian's syntax and class names.
import MarkdownIt from "markdown-it";
import { getFrontMatterInfo } from "../helpers.js";
import { blankFrontmatter, BLOCK_ID, CALLOUT, isExternal, readWikilink, TAG, TASK, WIKILINK } from "./syntax.js";

const markdown = new MarkdownIt({ html: true, breaks: true });
const { escapeHtml, lib } = markdown.utils;

/** Teaches the parser an inline `pattern` that begins with one of `firstCharacters`. */
function addInline(name, firstCharacters, pattern, toHtml) {
	const sticky = new RegExp(pattern.source, `${pattern.flags}y`);
	markdown.inline.ruler.before("link", name, (state, silent) => {
		if (!firstCharacters.includes(state.src[state.pos])) return false;
		sticky.lastIndex = state.pos;
		const match = sticky.exec(state.src);
		if (!match || sticky.lastIndex > state.posMax) return false;
		if (!silent) state.push(name, "", 0).meta = match;
		state.pos += match[0].length;
		return true;
	});
	markdown.renderer.rules[name] = (tokens, index) => toHtml(tokens[index].meta);
}

addInline("wikilink", "![", WIKILINK, ([, bang, inside]) => {
	const { link, displayText } = readWikilink(inside);
	const [target, text] = [link, displayText].map(escapeHtml);
	return bang
		? `<span class="internal-embed" src="${target}">${text}</span>`
		: `<a class="internal-link" data-href="${target}" href="${target}">${text}</a>`;
});
addInline("tag", "#", TAG, ([tag]) => `<a class="tag" href="${tag}">${tag}</a>`);
addInline("highlight", "=", /==([^=\n]+)==/, ([, text]) => `<mark>${escapeHtml(text)}</mark>`);

markdown.renderer.rules.link_open = (tokens, index) => {
	const url = tokens[index].attrGet("href");
	if (isExternal(url)) return `<a class="external-link" href="${escapeHtml(url)}" target="_blank" rel="noopener">`;
	const target = escapeHtml(lib.mdurl.decode(url));
	return `<a class="internal-link" data-href="${target}" href="${target}">`;
};

// Takes the markers of tasks, callouts and block ids out of a paragraph before its text is parsed.
markdown.core.ruler.after("block", "markers", ({ tokens }) => {
	tokens.forEach((inline, index) => {
		if (inline.type !== "inline" || tokens[index - 1].type !== "paragraph_open") return;
		const container = tokens[index - 2];
		const pattern = { list_item_open: TASK, blockquote_open: CALLOUT }[container?.type];
		const marker = pattern?.exec(inline.content);
		if (marker) container.meta = marker;
		inline.content = inline.content.slice(marker?.[0].length).replace(BLOCK_ID, "");
	});
});

markdown.renderer.rules.list_item_open = (tokens, index) => {
	const mark = tokens[index].meta?.[1];
	if (!mark) return "<li>";
	const [cls, checked] = mark === " " ? ["", ""] : [" is-checked", " checked"];
	const checkbox = `<input class="task-list-item-checkbox" type="checkbox" disabled${checked}>`;
	return `<li class="task-list-item${cls}" data-task="${escapeHtml(mark.trim())}">${checkbox}`;
};

markdown.renderer.rules.blockquote_open = (tokens, index, options, env) => {
	const callout = tokens[index].meta;
	env.closingTags.push(callout ? "</div></div>" : "</blockquote>");
	if (!callout) return "<blockquote>";
	const [, kind, title] = callout;
	const text = escapeHtml(title || kind[0].toUpperCase() + kind.slice(1));
	const heading = `<div class="callout-title"><div class="callout-title-inner">${text}</div></div>`;
	return `<div class="callout" data-callout="${kind.toLowerCase()}">${heading}<div class="callout-content">`;
};
markdown.renderer.rules.blockquote_close = (tokens, index, options, env) => env.closingTags.pop();

const isRawHtml = ({ type, children }) => type.startsWith("html_") || Boolean(children?.some(isRawHtml));

/** Splits a note into its top-level blocks. Lines count from 0, and `lineEnd` is inclusive. */
export function toSections(text) {
	const env = { closingTags: [] };
	const tokens = markdown.parse(blankFrontmatter(text, getFrontMatterInfo(text).contentStart), env);
	const sections = [];
	let first = 0;
	tokens.forEach(({ level, nesting }, last) => {
		if (level > 0 || nesting > 0) return;
		const own = tokens.slice(first, last + 1);
		first = last + 1;
		const { map, type, tag } = own[0];
		if (!map) return;
		sections.push({
			tag: type === "fence" ? "pre" : tag || "div",
			html: markdown.renderer.render(own, markdown.options, env),
			hasRawHtml: own.some(isRawHtml),
			lineStart: map[0],
			lineEnd: map[1] - 1,
		});
	});
	return sections;
}
