import { ButtonComponent } from "./controls.js";

const openModals = [];

class ModalScope {
	handlers = [];

	register(modifiers, key, callback) {
		this.handlers.push({ modifiers, key, callback });
		return this.handlers.at(-1);
	}

	unregister(handler) {
		this.handlers.remove(handler);
	}

	handle(event) {
		const pressed = { Mod: event.ctrlKey || event.metaKey, Shift: event.shiftKey, Alt: event.altKey };
		const matches = ({ modifiers, key }) =>
			(key === null || key === event.key) &&
			(modifiers === null || Object.entries(pressed).every(([name, isDown]) => modifiers.includes(name) === isDown));
		if (this.handlers.findLast(matches)?.callback(event) === false) event.preventDefault();
	}
}

window.addEventListener("keydown", (event) => openModals.at(-1)?.scope.handle(event));

export class Modal {
	scope = new ModalScope();
	#closeCallback = null;

	constructor(app) {
		this.app = app;
		this.containerEl = createDiv("modal-container mod-dim");
		this.containerEl.createDiv("modal-bg").addEventListener("click", () => this.close());
		this.modalEl = this.containerEl.createDiv({ cls: "modal", attr: { role: "dialog", tabindex: -1 } });
		this.modalEl.createDiv("modal-close-button").addEventListener("click", () => this.close());
		this.titleEl = this.modalEl.createDiv("modal-header").createDiv("modal-title");
		this.contentEl = this.modalEl.createDiv("modal-content");
		this.scope.register(null, "Escape", () => this.close());
	}

	onOpen() {}

	onClose() {}

	open() {
		if (openModals.includes(this)) return;
		openModals.push(this);
		document.body.append(this.containerEl);
		this.modalEl.focus();
		void this.onOpen();
	}

	close() {
		if (!openModals.includes(this)) return;
		openModals.remove(this);
		this.containerEl.remove();
		this.onClose();
		this.#closeCallback?.();
	}

	setTitle(title) {
		this.titleEl.setText(title);
		return this;
	}

	setContent(content) {
		this.contentEl.setText(content);
		return this;
	}

	setCloseCallback(callback) {
		this.#closeCallback = callback;
		return this;
	}
}

class ConfirmationButton extends ButtonComponent {
	#handler = null;

	constructor(modal) {
		super(modal.buttonContainerEl);
		super.onClick(async (event) => {
			const keepOpen = await this.#handler?.(event);
			if (!keepOpen) modal.close();
		});
	}

	onClick(handler) {
		this.#handler = handler;
		return this;
	}

	setInitialFocus() {
		queueMicrotask(() => this.buttonEl.focus());
		return this;
	}

	setSecondary() {
		return this.setClass("mod-secondary");
	}

	setCancel() {
		return this.setClass("mod-cancel");
	}
}

export class ConfirmationModal extends Modal {
	buttonContainerEl = this.modalEl.createDiv("modal-button-container");

	addClass(cls) {
		this.modalEl.addClass(cls);
		return this;
	}

	addButton(configure) {
		configure(new ConfirmationButton(this));
		return this;
	}

	addCancelButton(text = "Cancel") {
		return this.addButton((button) => button.setButtonText(text).setCancel());
	}
}
