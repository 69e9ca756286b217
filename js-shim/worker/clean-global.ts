// Removes whatever is not listed from the worker's real global object, so that a script that got out of its
// compartment would find no power there, and a new feature of the browser stays out by default.
import { realGlobal } from "./platform";

const KEPT = new Set(
	`globalThis undefined NaN Infinity eval isFinite isNaN parseFloat parseInt escape unescape
	decodeURI decodeURIComponent encodeURI encodeURIComponent
	Object Function Boolean Symbol Number BigInt Math Date String RegExp Array Map Set WeakMap WeakSet
	Promise Proxy Reflect JSON Iterator AsyncIterator Intl Temporal
	Error AggregateError EvalError RangeError ReferenceError SuppressedError SyntaxError TypeError URIError
	ArrayBuffer DataView Int8Array Int16Array Int32Array Uint8Array Uint8ClampedArray Uint16Array Uint32Array
	BigInt64Array BigUint64Array Float16Array Float32Array Float64Array
	URL URLSearchParams TextEncoder TextDecoder DOMException atob btoa structuredClone`.split(/\s+/),
);

const NODE_NAMES = ["require", "process", "module", "global", "Buffer", "__filename", "__dirname"];

const isInert = (descriptor: PropertyDescriptor | undefined): boolean =>
	descriptor !== undefined && "value" in descriptor && Object(descriptor.value) !== descriptor.value;

/** Returns the names of the powers that would not go. */
function removePowers(): string[] {
	const stuck: string[] = [];
	const remove = (holder: object, key: string | symbol): void => {
		if (Reflect.deleteProperty(holder, key)) return;
		Reflect.defineProperty(holder, key, { value: undefined });
		if (!isInert(Reflect.getOwnPropertyDescriptor(holder, key))) stuck.push(String(key));
	};
	let holder: object | null = realGlobal;
	for (; holder && holder !== Object.prototype; holder = Reflect.getPrototypeOf(holder)) {
		for (const key of Reflect.ownKeys(holder)) {
			if (typeof key === "symbol" || !KEPT.has(key)) remove(holder, key);
		}
	}
	remove(URL, "createObjectURL");
	remove(URL, "revokeObjectURL");
	return stuck;
}

export const nodeFound = NODE_NAMES.filter((name) => name in realGlobal);
export const leftOver = removePowers();

// SES insists on finding one.
realGlobal.console = {};
