// Code and differences, as text that the owner can trust: nothing in it is markup, and no line hides off screen.
import type { DiffLine } from "../core/protocol.ts";
import { highlightCode } from "../output/code.ts";
import { Pacer } from "../output/pacer.ts";

const LINES_AT_ONCE = 1000;
const MARKS = { same: " ", added: "+", removed: "−", gap: "⋯" };

export function drawCode(parent: HTMLElement, source: string): void {
	const box = parent.createDiv("gatehouse-code");
	box.createEl("pre", { cls: "language-javascript" }).createEl("code", { text: source });
	void highlightCode(box, new Pacer());
}

export function drawDiff(parent: HTMLElement, lines: DiffLine[]): void {
	const box = parent.createDiv("gatehouse-diff");
	const drawFrom = (start: number): void => {
		for (const { kind, text } of lines.slice(start, start + LINES_AT_ONCE)) {
			const row = box.createDiv(`gatehouse-diff-line is-${kind}`);
			row.createSpan({ cls: "gatehouse-diff-mark", text: MARKS[kind] });
			row.createSpan({ text });
		}
		const left = lines.length - start - LINES_AT_ONCE;
		if (left <= 0) return;
		const more = box.createEl("button", { text: `Show more (${left.toLocaleString()} lines left)` });
		more.addEventListener("click", () => {
			more.remove();
			drawFrom(start + LINES_AT_ONCE);
		});
	};
	drawFrom(0);
}
