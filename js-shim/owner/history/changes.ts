// The changes of one run, each with its difference on demand.
import type { Core } from "../../core/core.ts";
import type { HistoryChange } from "../../core/protocol.ts";
import { drawDiff } from "../../ui/code-view.ts";
import { addButton } from "../../ui/controls.ts";
import { drawPaged } from "../../ui/paged.ts";

const CHANGES_AT_FIRST = 10;
const CHANGES_AT_ONCE = 200;

const KINDS: Record<HistoryChange["kind"], { label: string; hasDiff?: true }> = {
	created: { label: "Created", hasDiff: true },
	changed: { label: "Changed", hasDiff: true },
	deleted: { label: "Deleted", hasDiff: true },
	moved: { label: "Moved" },
	"created-folder": { label: "Created folder" },
	"deleted-folder": { label: "Deleted folder" },
};

function addDiffButton(row: HTMLElement, box: HTMLElement, draw: () => Promise<void>): void {
	const button = addButton(row, "Show diff", async () => {
		button.disabled = true;
		try {
			if (box.hasChildNodes()) box.empty();
			else await draw();
		} finally {
			button.disabled = false;
			button.setText(box.hasChildNodes() ? "Hide diff" : "Show diff");
		}
	});
}

export function drawChanges(core: Core, parent: HTMLElement, name: string, changes: HistoryChange[]): void {
	const drawChange = (list: HTMLElement, { kind, path, to }: HistoryChange, index: number): void => {
		const change = list.createDiv("gatehouse-change");
		const [row, box] = [change.createDiv("gatehouse-row"), change.createDiv()];
		const text = row.createDiv("gatehouse-row-text");
		text.createSpan({ cls: "gatehouse-muted", text: `${KINDS[kind].label} ` });
		text.createSpan({ text: to === null ? path : `${path} → ${to}` });
		if (!KINDS[kind].hasDiff) return;
		addDiffButton(row, box, async () => {
			const lines = await core.command("historyDiff", name, index);
			if (lines?.length) return drawDiff(box, lines);
			const why = lines ? "No line differs." : "No diff: this is not text, is too large, or was written by Obsidian.";
			box.createDiv({ cls: "gatehouse-muted", text: why });
		});
	};
	drawPaged(parent, changes, CHANGES_AT_FIRST, drawChange, CHANGES_AT_ONCE);
}
