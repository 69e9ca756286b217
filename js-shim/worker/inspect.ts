// Writes any value for a person to read, on one line and in bounded time.
import { isIdentifier } from "./text";

const DEEPEST = 6;
const MOST_ITEMS = 100;

class Inspector {
	private readonly ancestors: object[] = [];

	constructor(private budget: number) {}

	write(value: unknown): string {
		if (typeof value !== "object" || value === null) return this.spend(this.primitive(value));
		if (this.ancestors.includes(value)) return this.spend("[Circular]");
		if (this.ancestors.length >= DEEPEST) return this.spend(Array.isArray(value) ? "[Array]" : "[Object]");
		this.ancestors.push(value);
		try {
			return this.object(value);
		} catch {
			return this.spend("[Unreadable]");
		} finally {
			this.ancestors.pop();
		}
	}

	private spend(text: string): string {
		this.budget -= text.length + 1;
		return text;
	}

	private primitive(value: unknown): string {
		if (typeof value === "string") return JSON.stringify(value.slice(0, Math.max(0, this.budget)));
		if (typeof value === "bigint") return `${value}n`;
		if (typeof value === "function") return value.name ? `[Function ${value.name}]` : "[Function]";
		return Object.is(value, -0) ? "-0" : String(value);
	}

	private object(value: object): string {
		if (Array.isArray(value)) return `[${this.list(value, (item) => this.write(item))}]`;
		if (value instanceof Error) return this.spend(`${value.name}: ${value.message}`);
		if (value instanceof Date) return this.spend(Number.isNaN(value.getTime()) ? "Invalid Date" : value.toISOString());
		if (value instanceof Set) return `Set(${value.size}) {${this.list(value, (item) => this.write(item))}}`;
		if (value instanceof Map) {
			const entries = this.list(value, ([key, item]) => `${this.write(key)} => ${this.write(item)}`);
			return `Map(${value.size}) {${entries}}`;
		}
		const type = typeName(value);
		if (ArrayBuffer.isView(value) && Symbol.iterator in value) {
			return `${type} [${this.list(value as Iterable<unknown>, (item) => this.write(item))}]`;
		}
		// Temporal values, URLs, regular expressions, links and tags say best what they are.
		const { toString } = value as { toString?: unknown };
		if (typeof toString === "function" && toString !== Object.prototype.toString) {
			return this.spend(String(toString.call(value)));
		}
		const members = this.list(Object.keys(value), (key) => this.member(value, key));
		return this.spend(type === "Object" ? "" : `${type} `) + (members ? `{ ${members} }` : "{}");
	}

	private member(holder: object, key: string): string {
		const descriptor = Reflect.getOwnPropertyDescriptor(holder, key);
		const name = this.spend(isIdentifier(key) ? key : JSON.stringify(key));
		return `${name}: ${descriptor?.get ? "[Getter]" : this.write(descriptor?.value)}`;
	}

	private list<Item>(items: Iterable<Item>, writeItem: (item: Item) => string): string {
		const parts: string[] = [];
		for (const item of items) {
			if (parts.length === MOST_ITEMS || this.budget <= 0) return [...parts, "…"].join(", ");
			this.budget -= 1;
			parts.push(writeItem(item));
		}
		return parts.join(", ");
	}
}

export function typeName(value: object): string {
	// The tag comes first, since minifying has renamed the constructors of dates and of the Temporal polyfill.
	const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
	if (tag !== "Object") return tag;
	const prototype = Reflect.getPrototypeOf(value) as { constructor?: { name?: unknown } } | null;
	const name = prototype?.constructor?.name;
	return typeof name === "string" && name !== "" ? name : "Object";
}

/** Stops soon after `budget` characters. */
export const inspect = (value: unknown, budget: number): string => new Inspector(budget).write(value);
