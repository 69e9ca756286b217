// What the core says of itself, carried as data so that an agent gets its tools before any process starts.
import { readFileSync } from "node:fs";

/**
 * @typedef {object} CoreTool
 * @property {string} name
 * @property {string} description
 * @property {{ properties: import("./dsh.js").Fields }} inputSchema
 * @property {{ readOnlyHint: boolean }} annotations
 */

/** @type {unknown} */
const catalog = JSON.parse(readFileSync(new URL("catalog.generated.json", import.meta.url), "utf8"));

export const { instructions: GUIDANCE, tools: CORE_TOOLS } =
	/** @type {{ instructions: string, tools: CoreTool[] }} */ (catalog);
