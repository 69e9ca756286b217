import { Notice } from "obsidian";
import { CodedError } from "../../core/errors.ts";
import type { Services } from "../../services.ts";
import { counted } from "../../ui/controls.ts";
import { undoRun } from "../../ui/undo.ts";
import { confirmed } from "../confirm.ts";
import { timeText } from "../time.ts";
import { drawChanges } from "./changes.ts";

export async function undoLastRun({ app, core }: Services): Promise<void> {
	const name = await core.command("lastRun");
	if (name === null) return void new Notice("The history has no run left to undo.");
	const entry = await core.command("historyEntry", name);
	if (entry.error) throw new CodedError(entry.error.code, entry.error.message);
	const isWanted = await confirmed(app, {
		title: "Undo this run?",
		text: `${entry.title} made ${counted(entry.changes.length, "change")} on ${timeText(entry.time)}.`,
		action: "Undo",
		drawDetails: (el) => drawChanges(core, el, name, entry.changes),
	});
	if (isWanted) await undoRun(app, core, name);
}
