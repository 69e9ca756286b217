// The guard that the plugin mounts is another copy of this file.
/** @import { Agent } from "./dsh.js" */

const everywhere = /** @type {Record<symbol, WeakSet<Agent> | undefined>} */ (/** @type {unknown} */ (globalThis));

/** The agents whose obsidian_* tools are this bundle's. */
export const equipped = (everywhere[Symbol.for("gatehouse.equipped")] ??= new WeakSet());
