// The buttons and inputs of a setting row.
import { setIcon, setTooltip } from "./placeholders.js";

export class BaseComponent {
	disabled = false;
	#el;

	constructor(el) {
		this.#el = el;
	}

	then(callback) {
		callback(this);
		return this;
	}

	setDisabled(disabled) {
		this.disabled = disabled;
		this.#el?.toggleAttribute("disabled", disabled);
		return this;
	}

	setTooltip(text) {
		setTooltip(this.#el, text);
		return this;
	}
}

class Clickable extends BaseComponent {
	#el;
	#onClick = null;

	constructor(el) {
		super(el);
		this.#el = el;
		el.addEventListener("click", (event) => this.disabled || this.#onClick?.(event));
	}

	setIcon(icon) {
		setIcon(this.#el, icon);
		return this;
	}

	onClick(callback) {
		this.#onClick = callback;
		return this;
	}
}

export class ButtonComponent extends Clickable {
	constructor(containerEl) {
		const el = containerEl.createEl("button");
		super(el);
		this.buttonEl = el;
	}

	setButtonText(text) {
		this.buttonEl.setText(text);
		return this;
	}

	setClass(cls) {
		this.buttonEl.addClass(cls);
		return this;
	}

	setCta() {
		return this.setClass("mod-cta");
	}

	removeCta() {
		this.buttonEl.removeClass("mod-cta");
		return this;
	}

	setWarning() {
		return this.setClass("mod-warning");
	}

	setDestructive() {
		return this.setClass("mod-destructive");
	}
}

export class ExtraButtonComponent extends Clickable {
	constructor(containerEl) {
		const el = containerEl.createDiv("clickable-icon extra-setting-button");
		super(el);
		this.extraSettingsEl = el;
	}
}

export class ValueComponent extends BaseComponent {
	#el;
	#onChange = null;

	constructor(el) {
		super(el);
		this.#el = el;
		el?.addEventListener("input", () => this.onChanged());
	}

	getValue() {
		return this.#el.value;
	}

	setValue(value) {
		this.#el.value = value;
		return this;
	}

	onChange(callback) {
		this.#onChange = callback;
		return this;
	}

	onChanged() {
		this.#onChange?.(this.getValue());
	}
}

export class AbstractTextComponent extends ValueComponent {
	constructor(inputEl) {
		super(inputEl);
		this.inputEl = inputEl;
	}

	setPlaceholder(text) {
		this.inputEl.placeholder = text;
		return this;
	}
}

export class TextComponent extends AbstractTextComponent {
	constructor(containerEl) {
		super(containerEl.createEl("input", { type: "text" }));
	}
}

export class TextAreaComponent extends AbstractTextComponent {
	constructor(containerEl) {
		super(containerEl.createEl("textarea"));
	}
}

export class SearchComponent extends AbstractTextComponent {
	constructor(containerEl) {
		super(containerEl.createDiv("search-input-container").createEl("input", { type: "search" }));
	}
}

export class DropdownComponent extends ValueComponent {
	constructor(containerEl) {
		const el = containerEl.createEl("select", "dropdown");
		super(el);
		this.selectEl = el;
	}

	addOption(value, text) {
		this.selectEl.createEl("option", { value, text });
		return this;
	}

	addOptions(options) {
		for (const [value, text] of Object.entries(options)) this.addOption(value, text);
		return this;
	}
}

export class SliderComponent extends ValueComponent {
	constructor(containerEl) {
		const el = containerEl.createEl("input", { cls: "slider", type: "range" });
		super(el);
		this.sliderEl = el;
	}

	getValue() {
		return this.sliderEl.valueAsNumber;
	}

	setLimits(min, max, step) {
		this.sliderEl.setAttrs({ min, max, step });
		return this;
	}
}

export class ToggleComponent extends ValueComponent {
	constructor(containerEl) {
		const el = containerEl.createDiv("checkbox-container");
		super(el);
		this.toggleEl = el;
		el.addEventListener("click", () => this.disabled || this.setValue(!this.getValue()));
	}

	getValue() {
		return this.toggleEl.hasClass("is-enabled");
	}

	/** Unlike the other controls, a toggle reports a change that code made. */
	setValue(on) {
		if (Boolean(on) === this.getValue()) return this;
		this.toggleEl.toggleClass("is-enabled", Boolean(on));
		this.onChanged();
		return this;
	}
}
