import { Processors } from "./markdown/processors.js";
import { Platform } from "./platform.js";
import { Commands } from "./plugins/commands.js";
import { Plugins } from "./plugins/plugins.js";
import { SettingsModal } from "./ui/settings-modal.js";
import { CapacitorAdapter, FileSystemAdapter } from "./vault/adapter.js";
import { FileManager } from "./vault/file-manager.js";
import { MetadataCache } from "./vault/metadata-cache.js";
import { Vault } from "./vault/vault.js";
import { Workspace } from "./workspace/workspace.js";

export class App {
	appId = "test-vault";

	constructor(disk, { configDir = ".obsidian", trash, askToUpdateLinks }) {
		const Adapter = Platform.isDesktopApp ? FileSystemAdapter : CapacitorAdapter;
		this.containerEl = document.body.createDiv("app-container");
		this.vault = new Vault(disk, new Adapter(disk), configDir);
		this.metadataCache = new MetadataCache(this.vault, disk);
		this.fileManager = new FileManager(this, { trash, askToUpdateLinks });
		this.processors = new Processors();
		this.workspace = new Workspace(this);
		this.commands = new Commands(this.workspace);
		this.setting = new SettingsModal(this);
		this.plugins = new Plugins(this, disk);
	}

	isDarkMode() {
		return document.body.hasClass("theme-dark");
	}

	loadLocalStorage(key) {
		return JSON.parse(localStorage.getItem(`${this.appId}-${key}`));
	}

	saveLocalStorage(key, value) {
		try {
			if (value) localStorage.setItem(`${this.appId}-${key}`, JSON.stringify(value));
			else localStorage.removeItem(`${this.appId}-${key}`);
		} catch {
			// The app tells nobody that the quota is full.
		}
	}
}
