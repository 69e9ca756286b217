// Takes the wasm out of main.js. DecompressionStream cannot answer at once, and is missing on older iPhones.
import loadFflate from "bundle:lazy-fflate";
import { pieces, size } from "bundle:wasm";
import { base64ToArrayBuffer } from "obsidian";
import { Pacer } from "../output/pacer.ts";

function unpackPiece(piece: (typeof pieces)[number], wasm: Uint8Array<ArrayBuffer>): void {
	loadFflate().inflateSync(new Uint8Array(base64ToArrayBuffer(piece.base64())), { out: wasm.subarray(piece.at) });
}

export function unpackAtOnce(): BufferSource {
	const wasm = new Uint8Array(size);
	for (const piece of pieces) unpackPiece(piece, wasm);
	return wasm;
}

/** The app stays responsive meanwhile, and the sandbox gets on with its own start. */
export async function unpackInSlices(): Promise<BufferSource> {
	const wasm = new Uint8Array(size);
	const pacer = new Pacer();
	for (const piece of pieces) {
		unpackPiece(piece, wasm);
		await pacer.restIfDue();
	}
	return wasm;
}
