// The shape of what the gate asks the app to do. `src/wasm/host.rs` and `src/host/requests.rs` are the other side.
import type { App, TAbstractFile, TFile } from "obsidian";
import { CodedError } from "../core/errors.ts";

/** Each takes the request's fields, and up to two byte strings. Its result goes back as JSON, as bytes or as `Raw`. */
export type Operations = Record<string, (request: never, first: Bytes, second: Bytes) => unknown>;

/** A view of the wasm's memory. It has to be decoded or copied before the operation first waits. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** Text that goes back as it is. */
export class Raw {
	constructor(readonly text: string) {}
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const decode = (bytes: Bytes): string => decoder.decode(bytes);

function missing(path: string): never {
	throw new CodedError("not-found", `${JSON.stringify(path)} does not exist.`);
}

export const fileAt = (app: App, path: string): TFile => app.vault.getFileByPath(path) ?? missing(path);

export const entryAt = (app: App, path: string): TAbstractFile =>
	app.vault.getAbstractFileByPath(path) ?? missing(path);
