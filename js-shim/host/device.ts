import type { App } from "obsidian";
import { CodedError } from "../core/errors.ts";
import { Pacer } from "../output/pacer.ts";
import { type Bytes, decode, type Operations } from "./operations.ts";
import type { SettingsFile } from "./settings-file.ts";

export function deviceOperations(app: App, settingsFile: SettingsFile): Operations {
	const load = (key: string): unknown => app.loadLocalStorage(key);
	const asJson = (value: unknown): string | null => (value === null ? null : JSON.stringify(value));
	return {
		rest: () => new Pacer().rest(),
		load: ({ key }: { key: string }) => {
			const stored = load(key);
			return typeof stored === "string" ? stored : asJson(stored);
		},
		loadForeign: ({ key }: { key: string }) => asJson(load(key)),
		save: ({ key }: { key: string }, bytes: Bytes | undefined) => {
			const text = bytes ? decode(bytes) : null;
			app.saveLocalStorage(key, text);
			// Obsidian keeps quiet when the storage is full.
			if (load(key) !== text) {
				throw new CodedError("storage-full", "This device's storage for Obsidian is full, so nothing was saved.");
			}
		},
		saveSettings: ({ text }: { text: string }) => settingsFile.save(text),
	};
}
