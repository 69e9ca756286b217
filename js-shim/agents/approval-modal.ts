// Shows what an agent is about to do, before it does.
import { type App, Modal, Platform } from "obsidian";
import type { DiffLine } from "../core/protocol.ts";
import { drawDiff } from "../ui/code-view.ts";
import { addButton } from "../ui/controls.ts";

/** A click that comes sooner was meant for whatever the dialog has just covered. */
const UNARMED_MS = 500;

export interface ApprovalRequest {
	caller: string;
	action: string;
	warning: string | null;
	changes: DiffLine[] | null;
}

/** The dialog can open while the owner types. Tab, Space and Enter are all part of typing, so none of them may allow. */
function addAllowButton(modal: Modal, parent: HTMLElement, allow: () => void): void {
	const button = addButton(parent, "Allow", allow, "mod-cta");
	button.tabIndex = -1;
	button.addEventListener("focus", () => button.blur());
	button.disabled = true;
	window.setTimeout(() => (button.disabled = false), UNARMED_MS);
	modal.scope.register(["Mod", "Shift"], "Y", ({ repeat }) => {
		if (!repeat) button.click();
		return false;
	});
	const hint = `${Platform.isMacOS ? "Cmd" : "Ctrl"}+Shift+Y allows, Esc rejects.`;
	parent.createSpan({ cls: "gatehouse-muted gatehouse-keys", text: hint, prepend: true });
}

export function askForApproval(app: App, request: ApprovalRequest, hungUp: AbortSignal): Promise<boolean> {
	const { caller, action, warning, changes } = request;
	return new Promise((resolve) => {
		if (hungUp.aborted) return resolve(false);
		const modal = new Modal(app).setTitle("Allow this agent's action?");
		const close = (): void => modal.close();
		const { modalEl, contentEl } = modal;
		modalEl.addClass("gatehouse-review");
		contentEl.createDiv({ cls: "gatehouse-muted", text: `The agent calls itself: ${caller}` });
		contentEl.createDiv({ cls: "gatehouse-label", text: action });
		if (warning) contentEl.createDiv({ cls: "gatehouse-warning is-critical", text: warning });
		if (changes?.length) drawDiff(contentEl, changes);
		else if (changes) contentEl.createDiv({ cls: "gatehouse-muted", text: "No line changes, line endings aside." });

		const buttons = modalEl.createDiv("modal-button-container");
		addButton(buttons, "Reject", close);
		addAllowButton(modal, buttons, () => {
			resolve(true);
			close();
		});
		hungUp.addEventListener("abort", close);
		modal.setCloseCallback(() => {
			hungUp.removeEventListener("abort", close);
			resolve(false);
		});
		modal.open();
	});
}
