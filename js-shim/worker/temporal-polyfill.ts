// Bundled on its own, and evaluated only where the engine has no Temporal.
import { Temporal } from "temporal-polyfill/implementation";

/** Provided by `temporal.ts`. */
declare const polyfill: { Temporal?: unknown };

polyfill.Temporal = Temporal;
