// The vaults that every row runs on. Each has `files`, the `note` and the `folder` to work on, and a `word` to look for.
import { generateVault } from "../vault.js";

/** Ends the note that is worked on. */
const LOG = "\n## Log\n\nSome `inline code`, and the count: 0.\n";

function shaped(files, word = "garden river") {
	const note = Object.keys(files)[0];
	return { files: { ...files, [note]: files[note] + LOG }, note, folder: note.replace(/\/[^/]*$/, ""), word };
}

const mapped = (files, change) => Object.fromEntries(Object.entries(files).map(([path, text]) => change(path, text)));

function deepFolders() {
	const levels = Array.from({ length: 30 }, (_, level) => `Level ${level}`).join("/");
	return shaped(mapped(generateVault(10_000), (path, text) => [path.replace(/Topic \d+/, `$&/${levels}`), text]));
}

function largeNote() {
	const files = generateVault(100);
	const bodies = Object.values(files).map((text) => text.split("---\n")[2]);
	const note = Object.keys(files)[0];
	for (let index = 0; files[note].length < 5e6; index++) files[note] += bodies[index % bodies.length];
	return shaped(files);
}

/** Each word becomes two characters. The names and values of `status` and `rating`, and the ticks of tasks, stay. */
function inChinese(text) {
	const character = (word, seed) =>
		0x4e00 + ([...word].reduce((sum, it) => sum * 31 + it.charCodeAt(0), seed) % 20_000);
	const translate = (word) => String.fromCharCode(character(word, 1), character(word, 2));
	return text.replace(/^status: .*|^rating|^tags|\[x\]|\.md$|(\p{L}+)/gmu, (all, word) =>
		word ? translate(word) : all,
	);
}

function chineseText() {
	const files = mapped(generateVault(10_000), (path, text) => [inChinese(path), inChinese(text)]);
	return shaped(files, inChinese("garden river"));
}

function manyAttachments() {
	const pictures = Array.from({ length: 50_000 }, (_, index) => [`Attachments/Pasted image ${index}.png`, "PNG"]);
	return shaped({ ...generateVault(1000), ...Object.fromEntries(pictures) });
}

export const VAULTS = {
	"100 notes": () => shaped(generateVault(100)),
	"100,000 notes": () => shaped(generateVault(100_000)),
	"Deep folders": deepFolders,
	"5 MB note": largeNote,
	Chinese: chineseText,
	Attachments: manyAttachments,
};
