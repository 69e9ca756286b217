import type { Stage } from "./stage.ts";

const SLICE_LINES = 200;
const SLICE_LETTERS = 20_000;
const LETTERS_IN_A_LINE = 80;

export async function drawText(text: string, stage: Stage): Promise<void> {
	const pre = createEl("pre", { cls: "gatehouse-text" });
	stage.add([pre]);
	for (let start = 0; start < text.length;) {
		const slice = firstSlice(text.slice(start, start + SLICE_LETTERS + 1));
		const lines = Math.max(slice.split("\n").length, Math.ceil(slice.length / LETTERS_IN_A_LINE));
		if (slice.length === text.length) {
			pre.setText(text);
		} else {
			const el = createSpan({ cls: "gatehouse-slice", text: slice });
			stage.defer(el, lines);
			stage.add([el], pre);
		}
		start += slice.length;
		await stage.drew(lines);
	}
}

/** Ends after a line if it can, and never inside a surrogate pair. */
function firstSlice(text: string): string {
	const lines = text.split("\n", SLICE_LINES + 1);
	if (lines.length <= SLICE_LINES && text.length <= SLICE_LETTERS) return text;
	return lines.length > 1 ? `${lines.slice(0, -1).join("\n")}\n` : text.replace(/[\ud800-\udbff]$/, "");
}
