// One run in the history view.
import type { HistoryEntry } from "../../core/protocol.ts";
import type { Services } from "../../services.ts";
import { addButton, counted } from "../../ui/controls.ts";
import { undoRun } from "../../ui/undo.ts";
import { confirmed } from "../confirm.ts";
import { timeText } from "../time.ts";
import { drawChanges } from "./changes.ts";

async function remove({ app, core }: Services, name: string): Promise<void> {
	const isWanted = await confirmed(app, {
		title: "Remove this entry?",
		text: "The run can then no longer be undone, and the old versions kept for it are deleted. Your files stay as they are.",
		action: "Remove",
		isDestructive: true,
	});
	if (isWanted) await core.command("removeHistoryEntry", name).finally(() => core.trigger("history-changed"));
}

export function createEntry(services: Services, entry: HistoryEntry): HTMLElement {
	const { app, core } = services;
	const el = createDiv("gatehouse-panel gatehouse-run");
	const head = el.createDiv("gatehouse-row");
	const about = head.createDiv("gatehouse-row-text");
	about.createDiv({ cls: "gatehouse-panel-title", text: entry.error ? `Unreadable entry ${entry.name}` : entry.title });
	const facts = about.createDiv({ cls: "gatehouse-muted", text: timeText(entry.time) });
	const buttons = head.createDiv("gatehouse-tools");

	if (entry.error) {
		el.createDiv({ cls: "gatehouse-warning is-critical", text: entry.error.message });
	} else {
		facts.appendText(` · ${counted(entry.changes.length, "change")}`);
		const undo = addButton(buttons, entry.isUndone ? "Undone" : "Undo", async () => {
			undo.disabled = true;
			await undoRun(app, core, entry.name).finally(() => (undo.disabled = false));
		});
		undo.disabled = entry.isUndone || entry.changes.length === 0;
		drawChanges(core, el, entry.name, entry.changes);
	}
	addButton(buttons, "Remove", () => remove(services, entry.name));
	return el;
}
