import { loadPrism } from "obsidian";
import type { Pacer } from "./pacer.ts";

export interface PrismToken {
	type: string;
	alias?: string | string[];
	content: Tokens;
}
export type Tokens = string | PrismToken | (string | PrismToken)[];

export interface Prism {
	languages: Record<string, unknown>;
	tokenize(code: string, grammar: object): Tokens;
}

/** Prism's patterns run in one step, and some take quadratic time. */
export const LONGEST_CODE = 10_000;

export async function highlightCode(el: HTMLElement, pacer: Pacer): Promise<void> {
	const blocks = el.querySelectorAll<HTMLElement>('pre[class^="language-"] > code');
	if (blocks.length === 0) return;
	const prism = (await loadPrism()) as Prism;
	for (const block of blocks) {
		await pacer.restIfDue();
		const language = block.parentElement?.className.slice("language-".length).toLowerCase() ?? "";
		const grammar = prism.languages[language.startsWith("safe-js") ? "javascript" : language];
		const code = block.textContent;
		if (typeof grammar !== "object" || !grammar || code.length > LONGEST_CODE) continue;
		block.empty();
		appendTokens(block, prism.tokenize(code, grammar));
	}
}

function appendTokens(parent: HTMLElement, tokens: Tokens): void {
	for (const token of [tokens].flat()) {
		if (typeof token === "string") parent.append(token);
		else
			appendTokens(
				parent.createSpan({ cls: ["token", token.type, token.alias ?? []].flat().join(" ") }),
				token.content,
			);
	}
}
