// The licences of the libraries inside main.js and the program, which have to travel with them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readJson, ROOT } from "../files.js";

/** @typedef {import("./crates.js").Library} Library */

/**
 * @param {string[]} inputs The files of a bundle, as esbuild lists them.
 * @returns {Library[]}
 */
export function findPackages(inputs) {
	const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
	return [...folders].sort().map((path) => {
		const folder = join(ROOT, path);
		const { name, version, license } = /** @type {Library} */ (readJson(join(folder, "package.json")));
		return { name, version, license, folder };
	});
}

/** @param {Library} library */
function readLicences({ folder, license }) {
	const names = readdirSync(folder, { withFileTypes: true })
		.filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
		.map(({ name }) => name)
		.sort();
	// Where there is a choice of licence, the shortest will do.
	const mit = license?.includes(" AND ") ? undefined : names.find((name) => /\bMIT\b/i.test(name));
	return (mit ? [mit] : names).map((name) => readFileSync(join(folder, name), "utf8").replaceAll("\r", "").trim());
}

/** Copies of Apache's terms differ only in layout and in what follows them. */
const APACHE_TERMS_OR_REST = /^[^]*?END OF TERMS AND CONDITIONS|\S[^]*/g;

/**
 * @param {Library[]} libraries
 * @returns {string} Libraries with the same licence text share one copy of it.
 */
export function formatNotices(libraries) {
	/** @type {Map<string, { text: string, titles: string[] }>} */
	const byWords = new Map();
	for (const library of libraries) {
		const title = `${library.name} ${library.version} (${library.license ?? "see below"})`;
		for (const text of readLicences(library).flatMap((licence) => licence.match(APACHE_TERMS_OR_REST) ?? [])) {
			const words = text.replace(/\s+/g, " ");
			const shared = byWords.get(words) ?? { text, titles: [] };
			shared.titles.push(title);
			byWords.set(words, shared);
		}
	}
	const sections = [...byWords.values()].map(({ text, titles }) => `${titles.join("\n")}\n\n${text}`);
	return ["Gatehouse includes the following libraries.", ...sections].join("\n\n----------\n\n");
}
