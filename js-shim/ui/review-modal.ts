// Shows the owner what a script is and asks for, and takes their answer.
import { type App, Modal } from "obsidian";
import type { Asked, Consent, Review } from "../core/protocol.ts";
import { drawCode, drawDiff } from "./code-view.ts";
import { addButton } from "./controls.ts";

function drawPermission(list: HTMLElement, { id, name, description, severity, reach }: Asked): void {
	const item = list.createDiv("gatehouse-permission");
	const head = item.createDiv("gatehouse-permission-head");
	head.createSpan({ cls: "gatehouse-permission-name", text: name });
	head.createSpan({ cls: `gatehouse-severity is-${severity}`, text: severity });
	head.createEl("code", { text: id });
	item.createDiv({ cls: "gatehouse-muted", text: description });
	if (reach) item.createDiv({ cls: "gatehouse-reach", text: reach });
}

function drawReview(el: HTMLElement, { title, path, asked, warnings, texts }: Review): void {
	const wish = asked.length > 0 ? "asks to:" : "asks for no permission, but imports code from your vault.";
	el.createEl("p", { text: `${title} ${wish}` });
	const list = el.createDiv("gatehouse-permissions");
	for (const permission of asked) drawPermission(list, permission);
	for (const { severity, text } of warnings) el.createDiv({ cls: `gatehouse-warning is-${severity}`, text });

	for (const { module, changes } of texts.filter((text) => text.changes.length > 0)) {
		el.createDiv({ cls: "gatehouse-label", text: `Changed in ${module ?? "the script"} since you last allowed it` });
		drawDiff(el, changes);
	}
	for (const { module, source } of texts) {
		el.createDiv({ cls: "gatehouse-label", text: module ? `Imports ${module}` : `Code${path && ` in ${path}`}` });
		drawCode(el, source);
	}
}

/** Gives nothing if the owner refuses, or if a signal closes the modal. */
export function askForConsent(app: App, review: Review, signals: AbortSignal[]): Promise<Consent | undefined> {
	return new Promise((resolve) => {
		if (signals.some(({ aborted }) => aborted)) return resolve(undefined);
		const modal = new Modal(app).setTitle("Allow this script?");
		const close = (): void => modal.close();
		const answer = (remember: boolean) => (): void => {
			resolve({ fingerprint: review.fingerprint, remember });
			close();
		};
		modal.modalEl.addClass("gatehouse-review");
		drawReview(modal.contentEl, review);

		// Cancel comes first: Obsidian focuses the first button, and a stray Enter must not allow anything.
		const buttons = modal.modalEl.createDiv("modal-button-container");
		addButton(buttons, "Cancel", close);
		addButton(buttons, review.waitsForRun ? "Allow once and run" : "Allow once", answer(false));
		addButton(buttons, "Allow", answer(true), "mod-cta");

		for (const signal of signals) signal.addEventListener("abort", close);
		modal.setCloseCallback(() => {
			for (const signal of signals) signal.removeEventListener("abort", close);
			resolve(undefined);
		});
		modal.open();
	});
}
