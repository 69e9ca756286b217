// Takes a run back, and asks first where that would overwrite a later edit.
import { type App, ConfirmationModal, Notice } from "obsidian";
import type { Core } from "../core/core.ts";
import type { OnConflict } from "../core/protocol.ts";
import { counted } from "./controls.ts";
import { drawPaged } from "./paged.ts";

const PATHS_AT_ONCE = 200;

function askAboutConflicts(app: App, paths: string[]): Promise<OnConflict | undefined> {
	return new Promise((resolve) => {
		const modal = new ConfirmationModal(app).setTitle("Changed since this run");
		modal.contentEl.createEl("p", {
			text: `Undoing would touch ${counted(paths.length, "path")} that changed afterwards. Whatever it overwrites is kept in the history.`,
		});
		const box = modal.contentEl.createDiv("gatehouse-paths");
		drawPaged(box, paths, PATHS_AT_ONCE, (list, text) => list.createDiv({ text }));
		modal.addCancelButton();
		modal.addButton((button) =>
			button.setButtonText("Overwrite them").onClick(() => resolve({ choice: "overwrite", paths })),
		);
		modal.addButton((button) =>
			button
				.setButtonText("Keep them, undo the rest")
				.setCta()
				.onClick(() => resolve({ choice: "keep" })),
		);
		modal.setCloseCallback(() => resolve(undefined)).open();
	});
}

/** Gives whether it was undone. */
export async function undoRun(app: App, core: Core, name: string): Promise<boolean> {
	for (let choice: OnConflict | undefined = { choice: "ask" }; choice;) {
		const outcome: { isDone: boolean; conflicts: string[] } = await core
			.command("undo", name, choice)
			// One that fails halfway has an entry too.
			.finally(() => core.trigger("history-changed"));
		if (outcome.isDone) {
			const left = choice.choice === "keep" ? outcome.conflicts.length : 0;
			const kept = left > 0 ? `, except for ${counted(left, "path")}` : "";
			new Notice(`The run was undone${kept}.`);
			return true;
		}
		choice = await askAboutConflicts(app, outcome.conflicts);
	}
	return false;
}
