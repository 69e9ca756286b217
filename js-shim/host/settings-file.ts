// The text of `data.json`. `loadData` cannot tell a damaged file from none, and only one of them means "hide nothing".
import type { Plugin } from "obsidian";

export class SettingsFile {
	text: string | null = null;

	constructor(private readonly plugin: Plugin) {}

	private get path(): string {
		const { app, manifest } = this.plugin;
		return `${manifest.dir ?? `${app.vault.configDir}/plugins/${manifest.id}`}/data.json`;
	}

	/** A file that vanishes, as in the middle of a sync, leaves its rules in force. */
	async read(): Promise<void> {
		const { adapter } = this.plugin.app.vault;
		if (await adapter.exists(this.path)) this.text = await adapter.read(this.path).catch(() => "");
	}

	async save(text: string): Promise<void> {
		await this.plugin.saveData(JSON.parse(text));
		this.text = text;
	}

	/** Gives the path of the copy. */
	async keepCopy(): Promise<string> {
		const copy = this.path.replace(/json$/, `${Date.now()}.json`);
		await this.plugin.app.vault.adapter.copy(this.path, copy);
		return copy;
	}
}
