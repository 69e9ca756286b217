// Writes a call's arguments as JSON, and refuses whatever `JSON.stringify` would drop or convert.
import type { Limits } from "../sandbox/protocol";
import { fromGate, overLimit } from "./errors";
import { typeName } from "./inspect";
import { memberPath, wellFormedJson } from "./text";
import { displayDataOf } from "./utils/values";

const OMITTED = '{"$undefined":true}';

class ArgumentWriter {
	private readonly keys: (string | number)[] = [];
	private readonly ancestors: object[] = [];
	private position = 0;
	private length = 0;

	constructor(
		private readonly method: string,
		private readonly limits: Limits,
	) {}

	argument(value: unknown, index: number): string {
		this.position = index + 1;
		return value === undefined ? OMITTED : this.write(value);
	}

	private write(value: unknown): string {
		switch (typeof value) {
			case "string":
			case "boolean":
				return this.counted(JSON.stringify(value));
			case "number":
				return Number.isFinite(value) ? this.counted(JSON.stringify(value)) : this.refuse(String(value));
			case "object":
				return value === null ? this.counted("null") : this.container(value);
			case "undefined":
				return this.refuse("undefined");
			default:
				return this.refuse(`a ${typeof value}`);
		}
	}

	private container(value: object): string {
		if (this.ancestors.includes(value)) this.refuse("a circular reference");
		if (this.ancestors.push(value) > this.limits.nesting[0]) throw overLimit(this.limits.nesting);
		const json = Array.isArray(value) ? this.array(value) : this.record(value as Record<string, unknown>);
		this.ancestors.pop();
		this.counted("[]");
		return json;
	}

	private array(items: unknown[]): string {
		const parts: string[] = [];
		for (let index = 0; index < items.length; index++) parts.push(this.member(index, items[index]));
		return `[${parts.join(",")}]`;
	}

	private record(record: Record<string, unknown>): string {
		const prototype = Reflect.getPrototypeOf(record);
		if (prototype !== null && prototype !== Object.prototype) this.refuse(`an instance of ${typeName(record)}`);
		if (displayDataOf(record)) this.refuse("a value made by utils.link, utils.file or utils.tag");
		const parts = Object.keys(record).map((key) => `${this.write(key)}:${this.member(key, record[key])}`);
		return `{${parts.join(",")}}`;
	}

	private member(key: string | number, value: unknown): string {
		this.keys.push(key);
		const json = this.write(value);
		this.keys.pop();
		return json;
	}

	/** Counted on the way, since a small value that repeats its parts can stand for gigabytes. */
	private counted(json: string): string {
		this.length += json.length;
		if (this.length > this.limits.argumentsWaiting[0]) throw overLimit(this.limits.argumentsWaiting);
		return json;
	}

	private refuse(found: string): never {
		const where = this.keys.length > 0 ? `its member ${memberPath(this.keys)}` : "it";
		throw fromGate({
			code: "invalid-argument",
			message: `Argument ${this.position} of api.${this.method} must be JSON, but ${where} is ${found}.`,
		});
	}
}

export function writeArguments(method: string, args: unknown[], limits: Limits): string {
	let count = args.length;
	while (count > 0 && args[count - 1] === undefined) count--;
	const writer = new ArgumentWriter(method, limits);
	const parts = args.slice(0, count).map((value, index) => writer.argument(value, index));
	return wellFormedJson(`[${parts.join(",")}]`);
}
