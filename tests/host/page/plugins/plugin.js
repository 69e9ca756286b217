import { Component } from "../component.js";
import { setIcon } from "../ui/placeholders.js";

export class Plugin extends Component {
	constructor(app, manifest) {
		super();
		this.app = app;
		this.manifest = manifest;
	}

	onUserEnable() {}

	/** Gives null when there is no file, and undefined when it is damaged. */
	async loadData() {
		try {
			return JSON.parse(await this.app.vault.adapter.read(`${this.manifest.dir}/data.json`));
		} catch (error) {
			return error.code === "ENOENT" ? null : undefined;
		}
	}

	saveData(data) {
		return this.app.plugins.saveData(this.manifest, JSON.stringify(data, null, 2));
	}

	addCommand(command) {
		const { id, name } = this.manifest;
		const added = { ...command, id: `${id}:${command.id}`, name: `${name}: ${command.name}` };
		this.app.commands.addCommand(added);
		this.register(() => this.app.commands.removeCommand(added.id));
		return added;
	}

	removeCommand(id) {
		this.app.commands.removeCommand(`${this.manifest.id}:${id}`);
	}

	addSettingTab(tab) {
		this.app.setting.tabs.set(this.manifest.id, tab);
		this.register(() => this.app.setting.tabs.delete(this.manifest.id));
		tab.update();
	}

	addRibbonIcon(icon, title, callback) {
		const el = this.addStatusBarItem();
		el.addClass("clickable-icon", "side-dock-ribbon-action");
		el.setAttr("aria-label", title);
		el.addEventListener("click", callback);
		setIcon(el, icon);
		return el;
	}

	addStatusBarItem() {
		const el = this.app.workspace.statusBarEl.createDiv("status-bar-item");
		this.register(() => el.remove());
		return el;
	}

	registerView(type, createView) {
		const { viewCreators } = this.app.workspace;
		if (viewCreators.has(type)) throw new Error(`Attempting to register an existing view type "${type}"`);
		viewCreators.set(type, createView);
		this.register(() => {
			viewCreators.delete(type);
			this.app.workspace.detachLeavesOfType(type);
		});
	}

	registerMarkdownPostProcessor(processor, sortOrder) {
		this.register(this.app.processors.add(processor, sortOrder));
		return processor;
	}

	registerMarkdownCodeBlockProcessor(language, handler, sortOrder) {
		this.register(this.app.processors.addCodeBlock(language, handler, sortOrder));
		return handler;
	}

	registerEditorExtension(extension) {
		const { workspace } = this.app;
		workspace.editorExtensions.push(extension);
		workspace.updateOptions();
		this.register(() => {
			workspace.editorExtensions.remove(extension);
			workspace.updateOptions();
		});
	}

	registerHoverLinkSource() {}
}
