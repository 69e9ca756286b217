import { addCalloutIcons } from "./callouts.ts";
import { highlightCode } from "./code.ts";
import { markUnresolvedLinks } from "./links.ts";
import { typesetMaths } from "./maths.ts";
import type { Stage } from "./stage.ts";

/** Adds what only the app can: whether links resolve, icons, maths and highlighting. */
export async function decorate(el: HTMLElement, stage: Stage): Promise<void> {
	markUnresolvedLinks(el, stage.context);
	addCalloutIcons(el);
	await typesetMaths(el, stage.pacer);
	await highlightCode(el, stage.pacer);
}
