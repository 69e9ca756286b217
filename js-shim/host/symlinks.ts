// Finds the vault's symbolic links, which Obsidian follows out of the vault without telling.
import { Events, FileSystemAdapter, type Plugin, type TAbstractFile } from "obsidian";
import { CodedError } from "../core/errors.ts";
import { nodeModule } from "./node.ts";

/** Triggers `changed`. */
export class Symlinks extends Events {
	private known: Set<string> | undefined;

	constructor(private readonly plugin: Plugin) {
		super();
		const { vault, workspace } = plugin.app;
		// Before the layout is ready, `create` only lists what the scan finds too.
		const look = (entry: TAbstractFile): void => void (workspace.layoutReady && this.update(entry.path));
		plugin.registerEvent(vault.on("create", look));
		plugin.registerEvent(vault.on("rename", look));
		const lookAgain = (path: string): void => void (this.known?.has(path) && this.update(path));
		plugin.registerEvent(vault.on("rename", (_entry, oldPath) => lookAgain(oldPath)));
		plugin.registerEvent(vault.on("delete", (entry) => lookAgain(entry.path)));
	}

	all(): string[] {
		this.known ??= new Set(this.below(""));
		return [...this.known];
	}

	/** A link that leads nowhere is in no index, but a write would follow it. */
	refuseAt(path: string): void {
		if (!this.isLink(path)) return;
		throw new CodedError("path-refused", `The path ${JSON.stringify(path)} is refused: it is a symbolic link.`);
	}

	private update(path: string): void {
		if (!this.known || this.known.has(path) === this.isLink(path)) return;
		if (!this.known.delete(path)) this.known.add(path);
		this.trigger("changed");
	}

	private onDisk(path: string): string | undefined {
		const { adapter } = this.plugin.app.vault;
		return adapter instanceof FileSystemAdapter ? `${adapter.getBasePath()}/${path}` : undefined;
	}

	private isLink(path: string): boolean {
		const place = this.onDisk(path);
		return Boolean(place && nodeModule("fs")?.lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink());
	}

	private below(folder: string): string[] {
		const place = this.onDisk(folder);
		try {
			const entries = (place && nodeModule("fs")?.readdirSync(place, { withFileTypes: true })) || [];
			return entries.flatMap((entry) => {
				if (entry.name.startsWith(".")) return [];
				if (entry.isSymbolicLink()) return [folder + entry.name];
				return entry.isDirectory() ? this.below(`${folder}${entry.name}/`) : [];
			});
		} catch {
			// A folder that cannot be listed could hold anything, so it is closed like a link.
			return [folder];
		}
	}
}
