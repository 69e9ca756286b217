// The languages of our fences. They are registered before the core has started, so `src/fence.rs` cannot be asked.
import type { Script } from "../core/protocol.ts";

const EXPRESSION_LANGUAGE = "safe-js-expression";
export const DEBUG_LANGUAGE = "safe-js-debug";
export const LANGUAGES = ["safe-js", EXPRESSION_LANGUAGE, DEBUG_LANGUAGE];

export function scriptIn(language: string, source: string, path: string): Script {
	return { source, mode: language === EXPRESSION_LANGUAGE ? "expression" : "script", origin: "block", path };
}
