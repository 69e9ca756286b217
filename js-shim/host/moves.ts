// Moves through Obsidian, which may stop to ask the user about links, and holds up later moves until they answer.
import type { App } from "obsidian";
import { CodedError } from "../core/errors.ts";
import { entryAt, type Operations } from "./operations.ts";
import type { Symlinks } from "./symlinks.ts";

/** With no file changing for this long, Obsidian is taken to be waiting for the user. */
const QUIET_MS = 1500;

interface Move {
	from: string;
	to: string;
}

/** Gives whether `work` finished before the vault fell quiet. */
async function finishes(app: App, work: Promise<unknown>): Promise<boolean> {
	let timer: number | undefined;
	let wait = (): void => undefined;
	const quiet = new Promise<boolean>((resolve) => {
		wait = (): void => {
			window.clearTimeout(timer);
			timer = window.setTimeout(() => resolve(false), QUIET_MS);
		};
	});
	const events = [app.vault.on("modify", wait), app.vault.on("rename", wait)];
	wait();
	try {
		return await Promise.race([work.then(() => true), quiet]);
	} finally {
		window.clearTimeout(timer);
		for (const event of events) app.vault.offref(event);
	}
}

const busy = (what: string): CodedError =>
	new CodedError("busy", `Obsidian is still asking whether to update the links of an earlier move. ${what}`);

export function moveOperations(app: App, symlinks: Symlinks): Operations {
	let unfinished: Promise<unknown> | undefined;
	return {
		readyToMove: async () => {
			if (unfinished && !(await finishes(app, unfinished))) throw busy("Answer that first.");
			unfinished = undefined;
		},
		moveWithLinks: async ({ from, to }: Move) => {
			symlinks.refuseAt(to);
			const entry = entryAt(app, from);
			const move = app.fileManager.renameFile(entry, to);
			if (await finishes(app, move)) return true;
			unfinished = move.catch(() => undefined);
			if (entry.path === from) throw busy("This one will follow when that is answered.");
			return false;
		},
		moveAlone: ({ from, to }: Move) => app.vault.rename(entryAt(app, from), to),
	};
}
