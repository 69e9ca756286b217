// `app.plugins`: loads built plugins as the app does, by evaluating main.js as CommonJS.
import * as commands from "@codemirror/commands";
import * as language from "@codemirror/language";
import * as state from "@codemirror/state";
import * as view from "@codemirror/view";
import { decodeKeepingBom } from "../bytes.js";
import { Notice } from "../ui/notice.js";
import { Plugin } from "./plugin.js";

const EDITOR_MODULES = {
	"@codemirror/commands": commands,
	"@codemirror/language": language,
	"@codemirror/state": state,
	"@codemirror/view": view,
};

function requireModule(name) {
	const module = name === "obsidian" ? window.obsidian : EDITOR_MODULES[name];
	if (!module) throw new Error(`Cannot find module '${name}'`);
	return module;
}

function evaluate(code, id) {
	const module = { exports: {} };
	const wrapper = window.eval(`(function (require, module, exports) {${code}\n})\n//# sourceURL=plugin:${id}`);
	wrapper(requireModule, module, module.exports);
	return module.exports.default ?? module.exports;
}

export class Plugins {
	plugins = {};
	manifests = {};
	enabledPlugins = new Set();
	#app;
	#disk;
	#builds = new Map();
	#ownWrites = new Set();

	constructor(app, disk) {
		this.#app = app;
		this.#disk = disk;
		disk.on("change", (node) => this.#noticeSettingsChange(node));
	}

	getPlugin(id) {
		return this.plugins[id] ?? null;
	}

	/** Makes a build loadable. The manifest may be all there is. */
	install({ manifest, ...build }) {
		const dir = `${this.#app.vault.configDir}/plugins/${manifest.id}`;
		this.#disk.makeFolders(dir);
		this.manifests[manifest.id] = { ...manifest, dir };
		this.#builds.set(manifest.id, build);
	}

	async loadPlugin(id) {
		if (this.plugins[id]) return;
		const { code, styles } = this.#builds.get(id);
		try {
			const plugin = this.#enable(evaluate(code, id), id);
			const style = document.head.createEl("style", { text: styles });
			plugin.register(() => style.remove());
			await plugin.load();
		} catch (error) {
			new Notice(`Failed to load plugin ${id}`);
			this.unloadPlugin(id);
			throw error;
		}
	}

	makePlugin(id) {
		this.install({ manifest: { id, name: id, version: "1.0.0" } });
		const plugin = this.#enable(Plugin, id);
		plugin.load();
		return plugin;
	}

	unloadPlugin(id) {
		this.plugins[id]?.unload();
		delete this.plugins[id];
		this.enabledPlugins.delete(id);
	}

	async saveData({ dir }, text) {
		const write = { dir, text };
		this.#ownWrites.add(write);
		try {
			await this.#app.vault.adapter.write(`${dir}/data.json`, text);
		} finally {
			this.#ownWrites.delete(write);
		}
	}

	#enable(PluginClass, id) {
		this.enabledPlugins.add(id);
		return (this.plugins[id] = new PluginClass(this.#app, this.manifests[id]));
	}

	#noticeSettingsChange({ name, parent, bytes }) {
		if (name !== "data.json" || !parent || !bytes) return;
		const plugin = Object.values(this.plugins).find(({ manifest }) => manifest.dir === parent.path);
		const isOwn = [...this.#ownWrites].some(({ dir, text }) => dir === parent.path && text === decodeKeepingBom(bytes));
		if (!isOwn) queueMicrotask(() => plugin?.onExternalSettingsChange?.());
	}
}
