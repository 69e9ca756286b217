import { decorate } from "./decorate.ts";
import type { Slice } from "./parts.ts";
import { drawHtml } from "./rich-html.ts";
import { parseInert, sanitizeForDrawing } from "./sanitize.ts";
import type { Stage } from "./stage.ts";

/** The gate cannot cut inside a script's own HTML, so such a slice may be longer than one step can draw. */
const LONGEST_FOREIGN_SLICE = 30_000;

export async function drawSlices(slices: Slice[], stage: Stage, prepare?: (el: HTMLElement) => void): Promise<void> {
	for (const slice of slices) {
		if (slice.foreign && slice.html.length > LONGEST_FOREIGN_SLICE) {
			await drawHtml(slice.html, stage);
			continue;
		}
		const el = createDiv({ cls: "gatehouse-slice" });
		el.toggleClass("gatehouse-foreign", slice.foreign);
		el.append(...parse(slice.html, slice.foreign).childNodes);
		prepare?.(el);
		await decorate(el, stage);
		stage.defer(el, slice.lines);
		stage.add([el]);
		await stage.drew(slice.lines);
	}
}

export async function readRows(slice: Slice, stage: Stage): Promise<HTMLTableRowElement[]> {
	const body = parse(`<table><tbody>${slice.html}`, slice.foreign).querySelector("tbody");
	if (!body) return [];
	await decorate(body, stage);
	return Array.from(body.rows);
}

function parse(html: string, isForeign: boolean): HTMLElement {
	const body = parseInert(html);
	return isForeign ? sanitizeForDrawing(body, Array.from(body.childNodes)) : body;
}
