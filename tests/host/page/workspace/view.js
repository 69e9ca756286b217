import { Component } from "../component.js";
import { ExtraButtonComponent } from "../ui/controls.js";

export class View extends Component {
	icon = "";
	navigation = false;
	scope = null;

	constructor(leaf) {
		super();
		this.app = leaf.app;
		this.leaf = leaf;
		this.containerEl = createDiv("workspace-leaf-content");
	}

	async onOpen() {}

	async onClose() {}

	getState() {
		return {};
	}

	async setState() {}

	getEphemeralState() {
		return {};
	}

	setEphemeralState() {}

	getIcon() {
		return this.icon;
	}
}

export class ItemView extends View {
	#headerEl = this.containerEl.createDiv("view-header");
	contentEl = this.containerEl.createDiv("view-content");

	addAction(icon, title, callback) {
		return new ExtraButtonComponent(this.#headerEl).setIcon(icon).setTooltip(title).onClick(callback).extraSettingsEl;
	}
}

export class FileView extends ItemView {
	file = null;
	navigation = true;

	getDisplayText() {
		return this.file?.basename ?? "No file";
	}
}

export class TextFileView extends FileView {}

export class EmptyView extends ItemView {
	navigation = true;

	getViewType() {
		return "empty";
	}

	getDisplayText() {
		return "New tab";
	}
}
