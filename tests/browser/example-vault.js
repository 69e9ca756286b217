// The vault in examples/, and the scripts in notes and docs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readVault } from "../host/server.js";

const EXAMPLES = join(import.meta.dirname, "../../examples");

/** Each file's text, by path. */
export const files = Object.fromEntries(
	[...readVault(EXAMPLES)]
		.filter(({ base64 }) => base64 !== undefined)
		.map(({ path, base64 }) => [path, Buffer.from(base64, "base64").toString()]),
);

export const readDoc = (name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8");

export const scriptsIn = (markdown) => [...markdown.matchAll(/^```safe-js\n(.*?)\n```$/gms)].map(([, body]) => body);
