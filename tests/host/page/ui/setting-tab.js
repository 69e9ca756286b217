// A settings tab, drawn from `getSettingDefinitions()`.
import { addControl } from "./setting-controls.js";
import { Setting, SettingGroup } from "./setting.js";

const valueOf = (option) => (typeof option === "function" ? option() : option);

export class SettingPage {
	title = "";
	rootEl = createDiv("setting-page");
	titlebarEl = this.rootEl.createDiv();
	containerEl = this.rootEl.createDiv();

	hide() {}
}

export class SettingTab {
	containerEl = createDiv("vertical-tab-content");
	settingItems = [];
	/** The names of the pages that the user has gone into. */
	#trail = [];
	#cleanups = [];
	#refreshers = [];

	constructor(app) {
		this.app = app;
	}

	getSettingDefinitions() {
		return [];
	}

	display() {}

	hide() {}

	update() {
		this.settingItems = this.getSettingDefinitions();
		if (this.containerEl.isConnected) drawTab(this);
	}

	refreshDomState() {
		for (const refresh of this.#refreshers) refresh();
	}

	// Static, so that no method of a plugin's own tab can collide with them.
	static draw(tab) {
		if (tab.settingItems.length === 0) return tab.display();
		tab.#clear();
		tab.#drawPage({ items: tab.settingItems }, 0);
		tab.refreshDomState();
	}

	static close(tab) {
		tab.#trail = [];
		tab.#clear();
		tab.hide();
	}

	#clear() {
		for (const cleanup of this.#cleanups.splice(0)) cleanup();
		this.#refreshers = [];
		this.containerEl.empty();
	}

	#goTo(trail) {
		this.#trail = trail;
		drawTab(this);
	}

	#drawPage({ name, items = [], page }, depth) {
		const rows = items.flatMap((item) => (item.type === "page" ? item : (item.items ?? [])));
		const inner = rows.find((row) => row.type === "page" && row.name === this.#trail[depth]);
		if (inner) return this.#drawPage(inner, depth + 1);
		if (depth > 0) {
			const goBack = () => this.#goTo(this.#trail.slice(0, -1));
			const title = new Setting(this.containerEl).setHeading().setName(name);
			title.addButton((button) => button.setButtonText("Back").onClick(goBack));
		}
		if (page) {
			const custom = page();
			this.containerEl.append(custom.rootEl);
			this.#cleanups.push(() => custom.hide());
			custom.display();
		}
		let looseRows = null;
		items.forEach((item, index) => {
			if (item.type === "group" || item.type === "list") {
				looseRows = null;
				this.#drawGroup(item);
			} else {
				this.#drawRow(item, (looseRows ??= new SettingGroup(this.containerEl)), index, () => true);
			}
		});
	}

	#drawGroup({ heading, cls, search, extraButtons = [], items = [], visible = true, emptyState, onDelete, addItem }) {
		const group = new SettingGroup(this.containerEl);
		this.#refreshers.push(() => group.listEl.parentElement.toggle(valueOf(visible)));
		if (heading) group.setHeading(heading);
		if (cls) group.addClass(...cls.split(" "));
		for (const configure of extraButtons) group.addExtraButton(configure);
		if (addItem) {
			group.addExtraButton((button) => {
				button.setTooltip(addItem.name).onClick(() => addItem.action(button.extraSettingsEl));
				button.extraSettingsEl.setText("+");
			});
		}
		let query = "";
		if (search) {
			group.addSearch((input) =>
				input.setPlaceholder(search.placeholder ?? "").onChange((entered) => {
					query = entered;
					this.refreshDomState();
				}),
			);
		}
		if (items.length === 0 && emptyState) group.addSetting((row) => row.setDesc(emptyState));
		items.forEach((item, index) => {
			const row = this.#drawRow(item, group, index, () => !query || search.match(item, query));
			if (!onDelete) return;
			row.addExtraButton((button) => {
				button.setTooltip("Delete").onClick(() => onDelete(index));
				button.extraSettingsEl.setText("×");
			});
		});
	}

	#drawRow(definition, group, index, matchesSearch) {
		const { type, name, desc = "", control, action, visible = true, disabled = control?.disabled } = definition;
		const row = new Setting(group.listEl).setName(name).setDesc(desc);
		const onClick = (callback) =>
			row.setClass("mod-action").settingEl.addEventListener("click", ({ target }) => {
				if (!valueOf(disabled) && !target.closest(".clickable-icon")) callback();
			});
		if (control) addControl(row, control, this);
		if (action) onClick(() => action(row.settingEl, index));
		if (type === "page") {
			row.controlEl.setText(`${valueOf(definition.displayValue) ?? ""} ›`);
			onClick(() => this.#goTo([...this.#trail, name]));
		}
		const cleanup = definition.render?.(row, group);
		if (typeof cleanup === "function") this.#cleanups.push(cleanup);
		this.#refreshers.push(() => {
			row.settingEl.toggle(valueOf(visible) && matchesSearch());
			if (disabled !== undefined) row.setDisabled(valueOf(disabled));
		});
		return row;
	}
}

export const { draw: drawTab, close: closeTab } = SettingTab;

export class PluginSettingTab extends SettingTab {
	constructor(app, plugin) {
		super(app);
		this.plugin = plugin;
	}

	getControlValue(key) {
		return this.plugin.settings?.[key];
	}

	async setControlValue(key, value) {
		this.plugin.settings[key] = value;
		await this.plugin.saveData(this.plugin.settings);
	}
}
