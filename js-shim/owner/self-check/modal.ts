import { Modal, Notice } from "obsidian";
import type { Services } from "../../services.ts";
import { addButton } from "../../ui/controls.ts";
import { selfCheckReport } from "./report.ts";

export async function showSelfCheck(services: Services): Promise<void> {
	const modal = new Modal(services.app).setTitle("Self-check");
	const status = modal.contentEl.createEl("p", { text: "Trying each kind of call on scratch files…" });
	modal.open();
	const report = await selfCheckReport(services);
	status.setText("Paste this into a bug report. It names none of your notes.");
	modal.contentEl.createEl("pre", { cls: "gatehouse-report", text: report });
	const copy = async (): Promise<void> => {
		await modal.contentEl.win.navigator.clipboard.writeText(report);
		new Notice("The report was copied.");
	};
	addButton(modal.modalEl.createDiv("modal-button-container"), "Copy", copy, "mod-cta");
}
