import { type App, ConfirmationModal } from "obsidian";

interface Question {
	title: string;
	text: string;
	/** The label of the button that says yes. */
	action: string;
	isDestructive?: boolean;
	drawDetails?(el: HTMLElement): void;
}

export function confirmed(app: App, question: Question): Promise<boolean> {
	return new Promise((resolve) => {
		const modal = new ConfirmationModal(app).addClass("gatehouse-confirm").setTitle(question.title);
		modal.contentEl.createEl("p", { text: question.text });
		question.drawDetails?.(modal.contentEl);
		modal.addCancelButton().addButton((button) => {
			button.setButtonText(question.action).onClick(() => resolve(true));
			if (question.isDestructive) button.setDestructive();
			else button.setCta();
		});
		modal.setCloseCallback(() => resolve(false)).open();
	});
}
