// Reduces what a script returned to JSON.
import type { Job, Limit, Limits, Outcome } from "../sandbox/protocol";
import { memberPath, wellFormedJson } from "./text";
import { displayDataOf } from "./utils/values";

class TooLarge extends Error {}

function check(amount: number, [most, message]: Limit): void {
	if (amount > most) throw new TooLarge(message);
}

const isView = (value: unknown): boolean =>
	typeof value === "object" && value !== null && typeof (value as { format?: unknown }).format === "string";

function write(result: unknown, limits: Limits, keepsValues: boolean): string {
	const ancestors: unknown[] = [];
	const keys: (string | number)[] = [];
	let leastLength = 0;

	const refuse = (found: string, key: string | number): never => {
		const where = ancestors.length > 0 ? `result${memberPath([...keys.slice(1), key])}` : "it";
		throw new TypeError(`The result cannot be turned into JSON, because ${where} is ${found}.`);
	};

	// Checks as it goes, since a small value that repeats its parts can stand for gigabytes.
	function replace(this: Record<string, unknown>, name: string, converted: unknown): unknown {
		while (ancestors.length > 0 && ancestors[ancestors.length - 1] !== this) {
			ancestors.pop();
			keys.pop();
		}
		const inArray = Array.isArray(this);
		const key = inArray ? Number(name) : name;
		const value = (keepsValues && displayDataOf(this[name])) || converted;
		const type = typeof value;
		if (type === "bigint") refuse("a BigInt", key);
		if (ancestors.length === 0 && (type === "function" || type === "symbol")) refuse(`a ${type}`, key);

		const vanishes = !inArray && (type === "undefined" || type === "function" || type === "symbol");
		if (!vanishes) leastLength += (inArray ? 1 : name.length + 1) + (typeof value === "string" ? value.length : 0);
		check(leastLength + (Array.isArray(value) ? value.length : 0), limits.result);

		if (type === "object" && value !== null) {
			if (ancestors.includes(value)) refuse("a circular reference", key);
			keys.push(key);
			check(ancestors.push(value), limits.nesting);
		}
		return value;
	}

	return JSON.stringify(result, replace) ?? "null";
}

/** Throws what a getter or `toJSON` throws, and a `TypeError` for a value that JSON has no form for. */
export function toOutcome(result: unknown, limits: Limits, display: Job["display"]): Outcome {
	try {
		const json = write(result, limits, display === "inline" || (display === "block" && isView(result)));
		check(json.length, limits.result);
		return { status: "success", json: wellFormedJson(json) };
	} catch (thrown) {
		if (!(thrown instanceof TooLarge)) throw thrown;
		return { status: "validation-error", code: "limit-exceeded", message: thrown.message };
	}
}
