// Vaults of several shapes, each with the same few files planted in it for the tools to work on.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { succeeds } from "../../scripts/shell.js";
import { VAULTS } from "./shapes/vaults.js";
import { generateVault } from "./vault.js";

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const reshaped = (files, change) => Object.fromEntries(Object.entries(files).map(change));

const levels = (count) => repeat(count, (level) => `Level ${level}/`).join("");
const nested = ([path, text], index) => [
	`Tree ${index % 100}/${levels(Math.floor(index / 100))}${basename(path)}`,
	text,
];
const asIndex = ([path, text]) => [path.replace(/\.md$/, "/index.md"), `${text}[Top](./index.md)\n`];

const IMAGE = Buffer.alloc(2000, Buffer.from([0x89, 0, 0xff]));

/** `home` is where the planted files lie, and `padding` lengthens the note that is read and changed. */
export const SHAPES = [
	{ name: "100 notes", files: () => generateVault(100) },
	{ name: "10,000 notes", files: () => generateVault(10_000) },
	{ name: "100,000 notes", files: () => generateVault(100_000), isTooLargeForApp: true },
	{ name: "Deep", files: () => reshaped(generateVault(2000), nested), home: `Tree 0/${levels(20)}` },
	{ name: "One name", files: () => reshaped(generateVault(5000), asIndex), isTooLargeForApp: true },
	{
		name: "5 MB note",
		files: () => generateVault(100),
		padding: () => Object.values(generateVault(4000)).join("\n").slice(0, 4_950_000),
	},
	{
		name: "Chinese, flat",
		files: () => reshaped(VAULTS.Chinese().files, ([path, text]) => [basename(path), text]),
		home: "",
	},
	{
		name: "Attachments",
		files: () => ({
			...generateVault(100),
			...Object.fromEntries(repeat(20_000, (index) => [`Attachments/Image ${index}.png`, IMAGE])),
		}),
	},
];

export const linkersIn = (home) => repeat(20, (index) => `${home}Linkers/${index + 10}.md`);

export function filesOf({ files, home, padding }) {
	const subject = "---\nkind: specimen\n---\nA zebrafish #aquarium, take 0. [[Moving 0]]\n";
	const links = `[[Subject]] [[Moving 0]] [[${home}Batch 0/index]]\n`;
	const batch = Object.values(generateVault(99)).map((text, index) => [`${home}Batch 0/Part ${index}.md`, text]);
	return {
		...files(),
		...Object.fromEntries([...batch, ...linkersIn(home).map((path) => [path, links])]),
		[`${home}Subject.md`]: subject + (padding?.() ?? ""),
		[`${home}Moving 0.md`]: "",
		[`${home}Batch 0/index.md`]: "",
		[`${home}Linkers/index.md`]: "",
		"Attachments/Photo.png": IMAGE,
	};
}

export async function writeVault(vault, files) {
	for (const [path, content] of Object.entries({ ...files, ".obsidian/app.json": "{}" })) {
		mkdirSync(dirname(join(vault, path)), { recursive: true });
		writeFileSync(join(vault, path), content);
	}
	// The system would otherwise write the new files out in the middle of a measurement.
	if (!succeeds("sync", [])) await sleep(30_000);
}
