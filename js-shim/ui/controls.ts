import { Notice } from "obsidian";
import { messageOf } from "../core/errors.ts";

const showInNotice = (error: unknown): void => void new Notice(messageOf(error), 10_000);

/** Starts work that nobody waits for, and shows the reason if it fails. */
export function attempt(work: () => unknown, show = showInNotice): void {
	void (async () => work())().catch(show);
}

export function addButton(parent: HTMLElement, text: string, onClick: () => unknown, cls?: string): HTMLButtonElement {
	const button = parent.createEl("button", { text, cls });
	button.addEventListener("click", (event) => {
		// In Live Preview the click would also open the block's source.
		event.stopPropagation();
		attempt(onClick);
	});
	return button;
}

export const counted = (count: number, noun: string): string =>
	`${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
