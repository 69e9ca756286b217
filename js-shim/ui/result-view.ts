// What a run leaves on the page: its console lines, its result or failure, and a way to undo it.
import type { Component } from "obsidian";
import type { Core } from "../core/core.ts";
import { drawOutput } from "../output/draw.ts";
import type { ConsoleLine } from "../sandbox/protocol.ts";
import type { Services } from "../services.ts";
import { addButton } from "./controls.ts";
import { undoRun } from "./undo.ts";

interface Place {
	sourcePath: string;
	component: Component;
	signal: AbortSignal;
}

/** Throws if the result is a view with a fault. */
export async function drawResult(
	{ app, core }: Services,
	output: ReturnType<Core["present"]>,
	target: HTMLElement,
	place: Place,
): Promise<void> {
	const tick: Parameters<typeof drawOutput>[2]["tick"] = async (task, done) => {
		const line = await core.command("tick", task, done);
		core.trigger("history-changed");
		return line;
	};
	await drawOutput(output, target, { app, tick, ...place });
}

export function drawConsoleLines(el: HTMLElement, lines: ConsoleLine[]): void {
	for (const { level, text } of lines) el.createDiv({ cls: `gatehouse-console-line is-${level}`, text });
}

export function addUndoButton({ app, core }: Services, parent: HTMLElement, journal: string): void {
	const button = addButton(parent, "Undo", async () => {
		button.disabled = true;
		let isUndone = false;
		try {
			isUndone = await undoRun(app, core, journal);
		} finally {
			button.disabled = isUndone;
		}
		if (isUndone) button.setText("Undone");
	});
}
