import { finishRenderMath, loadMathJax, renderMath } from "obsidian";
import type { Pacer } from "./pacer.ts";

const LONGEST_FORMULA = 5000;
/**
 * These make links, set styles that can load, or redefine commands for every note. The check is here and not in the
 * gate, because a script's HTML can claim to be maths too.
 */
const REACHES_OUT =
	/\\(?:href|style|class|cssId|data|require|setOptions|bbox|unicode|mmlToken|[gex]?def|let|(?:re)?newcommand|(?:re)?newenvironment|newextarrow|definecolor|Declare[a-z]*)(?![a-z])|url\s*\(/i;

/** A formula that is not typeset stays as its source. */
export async function typesetMaths(el: HTMLElement, pacer: Pacer): Promise<void> {
	const formulas = Array.from(el.querySelectorAll("span.math")).filter(
		({ textContent }) => textContent.length <= LONGEST_FORMULA && !REACHES_OUT.test(textContent),
	);
	if (formulas.length === 0) return;
	await loadMathJax();
	for (const formula of formulas) {
		await pacer.restIfDue();
		try {
			formula.replaceChildren(renderMath(formula.textContent, formula.classList.contains("math-block")));
			formula.classList.add("is-loaded");
		} catch (error) {
			formula.setAttribute("title", String(error));
		}
	}
	void finishRenderMath();
}
