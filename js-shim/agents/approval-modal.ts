// Shows what an agent is about to do, before it does.
import { type App, Modal } from "obsidian";
import type { DiffLine } from "../core/protocol.ts";
import { drawDiff } from "../ui/code-view.ts";
import { addButton } from "../ui/controls.ts";

export interface ApprovalRequest {
	caller: string;
	action: string;
	warning: string | null;
	changes: DiffLine[] | null;
}

export function askForApproval(app: App, request: ApprovalRequest, hungUp: AbortSignal): Promise<boolean> {
	const { caller, action, warning, changes } = request;
	return new Promise((resolve) => {
		if (hungUp.aborted) return resolve(false);
		const modal = new Modal(app).setTitle("Allow this agent's action?");
		const { modalEl, contentEl } = modal;
		modalEl.addClass("gatehouse-review");
		contentEl.createDiv({ cls: "gatehouse-muted", text: `The agent calls itself: ${caller}` });
		contentEl.createDiv({ cls: "gatehouse-label", text: action });
		if (warning) contentEl.createDiv({ cls: "gatehouse-warning is-critical", text: warning });
		if (changes?.length) drawDiff(contentEl, changes);

		// The dialog can open while the owner types, so the button that has the focus must be the harmless one.
		const buttons = modalEl.createDiv("modal-button-container");
		addButton(buttons, "Reject", () => modal.close());
		const allow = (): void => {
			resolve(true);
			modal.close();
		};
		addButton(buttons, "Allow", allow, "mod-cta");
		hungUp.addEventListener("abort", () => modal.close());
		modal.setCloseCallback(() => resolve(false)).open();
	});
}
