import { addCalloutIcons } from "./callouts.ts";
import { highlightCode } from "./code.ts";
import { markUnresolvedLinks } from "./links.ts";
import { typesetMaths } from "./maths.ts";
import type { Slice } from "./parts.ts";
import { parseInert, sanitizeForDrawing } from "./sanitize.ts";
import type { Stage } from "./stage.ts";

export async function drawSlices(slices: Slice[], stage: Stage, prepare?: (el: HTMLElement) => void): Promise<void> {
	for (const slice of slices) {
		const el = createDiv({ cls: "gatehouse-slice" });
		el.toggleClass("gatehouse-foreign", slice.foreign);
		el.append(...parse(slice.html, slice.foreign).childNodes);
		prepare?.(el);
		await decorate(el, stage);
		stage.defer(el, slice.lines);
		stage.root.append(el);
		await stage.drew(slice.lines);
	}
}

export async function readRows(slice: Slice, stage: Stage): Promise<HTMLTableRowElement[]> {
	const body = parse(`<table><tbody>${slice.html}`, slice.foreign).querySelector("tbody");
	if (!body) return [];
	await decorate(body, stage);
	return Array.from(body.rows);
}

/** Adds what only the app can: whether links resolve, icons, maths and highlighting. */
export async function decorate(el: HTMLElement, stage: Stage): Promise<void> {
	markUnresolvedLinks(el, stage.context);
	addCalloutIcons(el);
	await typesetMaths(el, stage.pacer);
	await highlightCode(el, stage.pacer);
}

function parse(html: string, isForeign: boolean): HTMLElement {
	const body = parseInert(html);
	return isForeign ? sanitizeForDrawing(body, Array.from(body.childNodes)) : body;
}
