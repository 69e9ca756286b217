// Obsidian, as the gate's host.
import type { Payload } from "bundle:glue";
import { FileSystemAdapter, type Plugin } from "obsidian";
import type { CoreHost } from "../core/core.ts";
import { CodedError, messageOf } from "../core/errors.ts";
import type { Changes, Setup } from "../core/protocol.ts";
import type { GateError } from "../sandbox/protocol.ts";
import { appOperations } from "./app.ts";
import type { LinkpathsIn } from "./canvases.ts";
import { ChangeLog } from "./change-log.ts";
import { deviceOperations } from "./device.ts";
import { editorOperations } from "./editor.ts";
import { fileOperations, withoutBom } from "./files.ts";
import { Indexing } from "./indexing.ts";
import { journalOperations } from "./journal.ts";
import { Linkers } from "./linkers.ts";
import { Listing } from "./listing.ts";
import { metadataOperations } from "./metadata.ts";
import { moveOperations } from "./moves.ts";
import { type Bytes, type Operations, Raw } from "./operations.ts";
import { SettingsFile } from "./settings-file.ts";
import { Symlinks } from "./symlinks.ts";
import { workspaceOperations } from "./workspace.ts";

const CODES: Record<string, string> = {
	ENOENT: "not-found",
	EEXIST: "already-exists",
	ENOSPC: "storage-full",
	EDQUOT: "storage-full",
};

function toPayload(result: unknown): Payload {
	if (result instanceof Raw) return result.text;
	return result instanceof Uint8Array ? result : JSON.stringify(result ?? null);
}

export class Host implements CoreHost {
	readonly settingsFile: SettingsFile;
	readonly symlinks: Symlinks;
	readonly listing: Listing;
	readonly changes: ChangeLog;
	readonly loaded: Promise<void>;
	isLoaded = false;
	deliver: CoreHost["deliver"] = () => undefined;
	private readonly operations: Operations;

	constructor(
		private readonly plugin: Plugin,
		linkpathsIn: LinkpathsIn,
	) {
		const { app } = plugin;
		this.settingsFile = new SettingsFile(plugin);
		this.loaded = this.settingsFile.read().then(() => void (this.isLoaded = true));
		// First, so that it has heard of a change before any other listener can ask the gate about it.
		this.listing = new Listing(plugin);
		this.symlinks = new Symlinks(plugin);
		this.changes = new ChangeLog(plugin);
		const linkers = new Linkers(plugin, linkpathsIn);
		this.operations = {
			...appOperations(app),
			...deviceOperations(app, this.settingsFile),
			...editorOperations(app),
			...fileOperations(app, this.listing, this.symlinks),
			...journalOperations(app),
			...metadataOperations(app, new Indexing(plugin, linkers), linkers),
			...moveOperations(app, this.symlinks),
			...workspaceOperations(app),
		};
	}

	/** For the operations that belong to a run, and so need more than the app. */
	add(operations: Operations): void {
		Object.assign(this.operations, operations);
	}

	setup(): Setup {
		const { configDir } = this.plugin.app.vault;
		// Settings that are not known yet keep every file closed, as damaged ones do.
		const settings = this.isLoaded ? this.settingsFile.text : "";
		return { configFolder: configDir, symlinks: this.symlinks.all(), settings };
	}

	takeChanges(): Changes | undefined {
		return this.changes.take();
	}

	perform(json: string, first?: Uint8Array, second?: Uint8Array): Payload | Promise<Payload> {
		const request = JSON.parse(json) as { op: string };
		const operation = this.operations[request.op];
		if (!operation) throw new Error(`The host has no operation ${request.op}.`);
		const result = operation(request as never, first as Bytes, second as Bytes);
		return result instanceof Promise ? result.then(toPayload) : toPayload(result);
	}

	readListed(position: number): Promise<string> {
		return this.plugin.app.vault.cachedRead(this.listing.fileAt(position)).then(withoutBom);
	}

	describeError(error: unknown): GateError {
		const { adapter } = this.plugin.app.vault;
		let message = messageOf(error);
		// The file system's errors name where the vault lies, which no script may learn.
		if (adapter instanceof FileSystemAdapter) message = message.replaceAll(adapter.getBasePath(), "");
		if (error instanceof CodedError) return { code: error.code, message };
		const code = CODES[String((error as { code?: unknown } | null)?.code)];
		return { code: code ?? (/already exists/i.test(message) ? "already-exists" : "host-failed"), message };
	}
}
