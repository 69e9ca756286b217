// The text of `data.json`. `loadData` cannot tell a damaged file from none, and only one of them means "hide nothing".
import type { Plugin } from "obsidian";

export class SettingsFile {
	text: string | null = null;
	private writes = Promise.resolve();

	constructor(private readonly plugin: Plugin) {}

	private get path(): string {
		const { app, manifest } = this.plugin;
		return `${manifest.dir ?? `${app.vault.configDir}/plugins/${manifest.id}`}/data.json`;
	}

	/** A file that vanishes, as in the middle of a sync, leaves its rules in force. */
	async read(): Promise<void> {
		const { adapter } = this.plugin.app.vault;
		const writes = this.writes;
		await writes;
		if (!(await adapter.exists(this.path))) return;
		const text = await adapter.read(this.path).catch(() => "");
		// Otherwise what was read is already out of date.
		if (writes === this.writes) this.text = text;
	}

	/** The text holds at once, and saves reach the disk in order. */
	async save(text: string): Promise<void> {
		const before = this.text;
		this.text = text;
		const saved = this.writes.then(() => this.plugin.saveData(JSON.parse(text)));
		this.writes = saved.catch(() => {
			if (this.text === text) this.text = before;
		});
		await saved;
	}

	/** Gives the path of the copy, unless the file has gone. */
	async keepCopy(): Promise<string | undefined> {
		const { adapter } = this.plugin.app.vault;
		if (!(await adapter.exists(this.path))) return undefined;
		const copy = this.path.replace(/json$/, `${Date.now()}.json`);
		await adapter.copy(this.path, copy);
		return copy;
	}
}
