// The free functions that obsidian-test-mocks leaves empty, or gets wrong in a way that a plugin would notice.
import DOMPurify from "dompurify";

export function normalizePath(path) {
	const trimmed = path.replace(/[\\/]+/g, "/").replace(/^\/|\/$/g, "");
	return trimmed.replace(/[\u00a0\u202f]/g, " ").normalize() || "/";
}

export function getFrontMatterInfo(content) {
	const match = /^(---\r?\n)((?:[^\n]*\n)*?)---(?:\r?\n|$)/.exec(content);
	if (!match) return { exists: false, frontmatter: "", from: 0, to: 0, contentStart: 0 };
	const [whole, opening, frontmatter] = match;
	const from = opening.length;
	return { exists: true, frontmatter, from, to: from + frontmatter.length, contentStart: whole.length };
}

export function resolveSubpath(cache, subpath) {
	const parts = subpath.toLowerCase().split("#").filter(Boolean);
	if (parts[0]?.startsWith("^")) {
		const block = Object.values(cache?.blocks ?? {}).find(({ id }) => `^${id.toLowerCase()}` === parts[0]);
		return block ? { type: "block", block, ...block.position } : null;
	}
	const headings = cache?.headings ?? [];
	let index = -1;
	for (const part of parts) {
		index = headings.findIndex(({ heading }, at) => at > index && heading.toLowerCase() === part.trim());
		if (index < 0) break;
	}
	const current = headings[index];
	if (!current) return null;
	const next = headings.find(({ level }, at) => at > index && level <= current.level) ?? null;
	return { type: "heading", current, next, start: current.position.start, end: next?.position.start ?? null };
}

export function prepareSimpleSearch(query) {
	const words = query.toLowerCase().split(/\s+/).filter(Boolean);
	return (text) => {
		const lower = text.toLowerCase();
		const matches = words.map((word) => [lower.indexOf(word), lower.indexOf(word) + word.length]);
		if (matches.some(([start]) => start < 0)) return null;
		return { score: -text.length / 1000, matches: matches.sort(([a], [b]) => a - b) };
	};
}

export function debounce(callback, timeout = 0, resetTimer = false) {
	let timer = null;
	let latestArgs;
	const debounced = (...args) => {
		latestArgs = args;
		if (resetTimer) debounced.cancel();
		timer ??= setTimeout(debounced.run, timeout);
		return debounced;
	};
	debounced.cancel = () => {
		clearTimeout(timer);
		timer = null;
		return debounced;
	};
	debounced.run = () => {
		if (timer === null) return;
		debounced.cancel();
		return callback(...latestArgs);
	};
	return debounced;
}

export const sanitizeHTMLToDom = (html) =>
	document.adoptNode(DOMPurify.sanitize(html, { RETURN_DOM_FRAGMENT: true, FORBID_TAGS: ["style"] }));
