/** Every text shown since the launch. */
export const noticeTexts = [];

export class Notice {
	constructor(message, duration = 4000) {
		const stackEl = document.body.find(".notice-container") ?? document.body.createDiv("notice-container");
		this.containerEl = stackEl.createDiv("notice");
		this.messageEl = this.noticeEl = this.containerEl.createDiv("notice-message");
		this.setMessage(message);
		this.containerEl.addEventListener("click", () => this.hide());
		if (duration > 0) setTimeout(() => this.hide(), duration);
	}

	setMessage(message) {
		this.messageEl.setText(message);
		noticeTexts.push(this.messageEl.textContent);
		return this;
	}

	hide() {
		this.containerEl.remove();
	}
}
