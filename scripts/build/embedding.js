// Puts large data into main.js. An engine skims short strings inside a function twice as fast as it reads a long one.
import { deflateRawSync } from "node:zlib";

/** @typedef {import("esbuild").OnLoadResult} Module */

const TEXT_PIECE = 16_000;
/** Each is packed on its own, so that the app can take a turn between them. */
const WASM_PIECE = 256_000;

/** @type {(length: number, step: number) => number[]} */
const offsets = (length, step) => Array.from({ length: Math.ceil(length / step) }, (_, index) => index * step);

/** @param {string} text */
function textExpression(text) {
	const pieces = offsets(text.length, TEXT_PIECE).map((at) => text.slice(at, at + TEXT_PIECE));
	return `${JSON.stringify(pieces)}.join("")`;
}

/** @type {(text: string) => Module} */
export const textModule = (text) => ({
	contents: `export default function text() { return ${textExpression(text)}; }`,
});

/**
 * @param {Buffer} wasm
 * @returns {Module}
 */
export function wasmModule(wasm) {
	const pieces = offsets(wasm.length, WASM_PIECE).map((at) => {
		const packed = deflateRawSync(wasm.subarray(at, at + WASM_PIECE), { level: 9 });
		return `{ at: ${at}, base64() { return ${textExpression(packed.toString("base64"))}; } }`;
	});
	return { contents: `export const size = ${wasm.length}; export const pieces = [${pieces.join()}];` };
}
