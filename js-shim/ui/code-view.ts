// Code and differences, as text that the owner can trust: nothing in it is markup, and no line hides off screen.
import type { DiffLine } from "../core/protocol.ts";
import { highlightCode } from "../output/code.ts";
import { Pacer } from "../output/pacer.ts";
import { drawPaged } from "./paged.ts";

const LINES_AT_ONCE = 1000;
const MARKS = { same: " ", added: "+", removed: "−", gap: "⋯" };

export function drawCode(parent: HTMLElement, source: string): void {
	const box = parent.createDiv("gatehouse-code");
	box.createEl("pre", { cls: "language-javascript" }).createEl("code", { text: source });
	void highlightCode(box, new Pacer());
}

export function drawDiff(parent: HTMLElement, lines: DiffLine[]): void {
	drawPaged(parent.createDiv("gatehouse-diff"), lines, LINES_AT_ONCE, (list, { kind, text }) => {
		const row = list.createDiv(`gatehouse-diff-line is-${kind}`);
		row.createSpan({ cls: "gatehouse-diff-mark", text: MARKS[kind] });
		row.createSpan({ text });
	});
}
