import * as controls from "./controls.js";
import { setTooltip } from "./placeholders.js";

export class Setting {
	components = [];
	errorEl = null;

	constructor(containerEl) {
		this.settingEl = containerEl.createDiv("setting-item");
		this.infoEl = this.settingEl.createDiv("setting-item-info");
		this.nameEl = this.infoEl.createDiv("setting-item-name");
		this.descEl = this.infoEl.createDiv("setting-item-description");
		this.controlEl = this.settingEl.createDiv("setting-item-control");
	}

	then(callback) {
		callback(this);
		return this;
	}

	setName(name) {
		this.nameEl.setText(name);
		return this;
	}

	setDesc(description) {
		this.descEl.setText(description);
		return this;
	}

	setErrorMessage(text) {
		this.errorEl?.remove();
		this.errorEl = text ? this.infoEl.createDiv({ cls: "setting-item-error", text }) : null;
		return this;
	}

	setClass(cls) {
		this.settingEl.addClass(cls);
		return this;
	}

	setHeading() {
		return this.setClass("setting-item-heading");
	}

	setTooltip(text) {
		setTooltip(this.nameEl, text);
		return this;
	}

	setDisabled(disabled) {
		this.settingEl.toggleClass("is-disabled", disabled);
		for (const component of this.components) component.setDisabled(disabled);
		return this;
	}

	clear() {
		this.controlEl.empty();
		this.components = [];
		return this;
	}

	addComponent(create) {
		this.components.push(create(this.controlEl));
		return this;
	}
}

for (const kind of ["Button", "Dropdown", "ExtraButton", "Search", "Slider", "Text", "TextArea", "Toggle"]) {
	Setting.prototype[`add${kind}`] = function (configure) {
		return this.addComponent((el) => new controls[`${kind}Component`](el).then(configure));
	};
}

export class SettingGroup {
	#el;
	#heading;
	#searchEl;

	constructor(containerEl) {
		this.#el = containerEl.createDiv("setting-group");
		this.#heading = new Setting(createDiv()).setHeading();
		this.#searchEl = this.#el.createDiv("setting-group-search");
		this.listEl = this.#el.createDiv("setting-items");
	}

	setHeading(text) {
		this.#el.prepend(this.#heading.setName(text).settingEl);
		return this;
	}

	addClass(...classes) {
		this.#el.addClass(...classes);
		return this;
	}

	addSetting(configure) {
		configure(new Setting(this.listEl));
		return this;
	}

	addSearch(configure) {
		configure(new controls.SearchComponent(this.#searchEl));
		return this;
	}

	addExtraButton(configure) {
		this.#el.prepend(this.#heading.addExtraButton(configure).settingEl);
		return this;
	}
}
