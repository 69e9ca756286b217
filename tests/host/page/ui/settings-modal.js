import { Modal } from "./modal.js";
import { closeTab, drawTab } from "./setting-tab.js";

/** `app.setting`: shows one plugin's tab at a time. */
export class SettingsModal extends Modal {
	tabs = new Map();
	#shownTab = null;

	openTabById(pluginId) {
		const tab = this.tabs.get(pluginId);
		if (!tab) throw new Error(`The plugin ${pluginId} has no settings tab.`);
		this.close();
		this.#shownTab = tab;
		this.modalEl.addClass("mod-settings");
		this.contentEl.replaceChildren(tab.containerEl);
		this.setTitle(this.app.plugins.manifests[pluginId].name).open();
		// The definitions are not asked for again: a tab shows stale rows unless its plugin calls `update()`.
		drawTab(tab);
	}

	onClose() {
		if (this.#shownTab) closeTab(this.#shownTab);
	}
}
