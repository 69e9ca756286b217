// Which messages call for the tools.
/** @import { Message } from "./dsh.js" */

/** No everyday words: every match costs a request some thousand tokens of tool definitions. */
const DEFAULT_KEYWORDS = [
	"obsidian",
	"my vault",
	"wikilink",
	"wikilinks",
	"backlink",
	"backlinks",
	"daily note",
	"daily notes",
	"当前笔记",
	"记笔记",
	"写日记",
	"反向链接",
];

/** These scripts put no spaces between words, so their letters neither need a boundary nor spoil one. */
const UNSPACED = String.raw`[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}]`;
const WORD_LETTER = String.raw`(?!${UNSPACED})[\p{L}\p{N}\p{M}]`;
const IS_WORD_LETTER = new RegExp(WORD_LETTER, "u");

/** @param {string} keyword */
function asPattern(keyword) {
	const letters = [...keyword];
	const before = IS_WORD_LETTER.test(letters[0] ?? "") ? `(?<!${WORD_LETTER})` : "";
	const after = IS_WORD_LETTER.test(letters.at(-1) ?? "") ? `(?!${WORD_LETTER})` : "";
	return before + keyword.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+") + after;
}

/**
 * @param {string[]} keywords With none, the defaults hold.
 * @returns {(message: Message) => boolean}
 */
export function keywordMatcher(keywords) {
	const given = keywords.map((keyword) => keyword.trim().normalize()).filter(Boolean);
	const pattern = new RegExp((given.length > 0 ? given : DEFAULT_KEYWORDS).map(asPattern).join("|"), "iu");
	// DSH sends messages of its own too, and its list of skills names Obsidian to every agent.
	return ({ source, content }) =>
		source?.kind === "user" && content.some(({ type, text = "" }) => type === "text" && pattern.test(text.normalize()));
}

/** @param {Message} message */
export function usesTools({ content }) {
	return content.some(({ type, name }) => type === "tool-call" && name?.startsWith("obsidian_"));
}
