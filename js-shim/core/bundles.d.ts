/** The wasm, in pieces that are each deflated. `at` is a piece's place in the whole. */
declare module "bundle:wasm" {
	export const size: number;
	export const pieces: { at: number; base64(): string }[];
}

/** Makes a new copy of wasm-bindgen's glue, which holds one instance. `src/wasm/` is the other side. */
declare module "bundle:glue" {
	export type Payload = string | Uint8Array;

	export interface Bridge {
		perform(ticket: number, request: string, first?: Uint8Array, second?: Uint8Array): Payload | undefined;
		readListed(ticket: number, position: number): Payload | undefined;
		generation(): number;
		finished(ticket: number, answer: string): void;
		deliver(run: number, replies: string, parcels: string[]): void;
	}

	export interface Instance {
		query(name: string, args: string): string;
		command(ticket: number, name: string, args: string): void;
		calls(run: number, batch: string): void;
		settle(ticket: number, error: string | undefined, payload: Payload | undefined): void;
		turn(): void;
		present(result: string, mayBeRich: boolean, isInline: boolean): string;
	}

	export interface Glue {
		(source: { module_or_path: WebAssembly.Module }): Promise<unknown>;
		initSync(source: { module: WebAssembly.Module }): unknown;
		Core: new (bridge: Bridge, setup: string) => Instance;
	}

	export default function createGlue(): Glue;
}

/** `dsh-bundle/src/guard.js`, as the text of one module. */
declare module "bundle:guard" {
	const source: string;
	export default source;
}

/** The client of the `ws` package. It needs Node, so none of it runs until this is called. */
declare module "bundle:ws" {
	export interface NodeWebSocket {
		on(event: "message", listener: (data: Uint8Array, isBinary: boolean) => void): void;
		on(event: "open" | "close" | "error", listener: () => void): void;
		send(text: string): void;
		terminate(): void;
	}

	interface Options {
		headers: Record<string, string>;
		handshakeTimeout: number;
		maxPayload: number;
		perMessageDeflate: boolean;
		skipUTF8Validation: boolean;
	}

	export default function load(
		require: (name: string) => unknown,
	): new (url: string, options: Options) => NodeWebSocket;
}

// These two do much as they are loaded, so each is loaded by its first call.

declare module "bundle:lazy-fflate" {
	export default function load(): Pick<typeof import("fflate"), "inflateSync">;
}

declare module "bundle:lazy-dompurify" {
	export default function load(): typeof import("dompurify");
}
