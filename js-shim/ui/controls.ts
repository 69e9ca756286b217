import { Notice } from "obsidian";
import { messageOf } from "../core/errors.ts";

/** Starts work that nobody waits for, and shows the reason if it fails. */
export function attempt(work: () => unknown): void {
	void (async () => work())().catch((error: unknown) => new Notice(messageOf(error), 10_000));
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
