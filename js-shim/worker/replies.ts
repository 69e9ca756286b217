// Puts a reply's value together from the parts in which it crossed.
import type { Counts, Reply } from "../sandbox/protocol";

/** With no prototype while it is filled, the engine keeps it as a table, and a name such as `__proto__` is only a name. */
const newTable = (): Record<string, unknown> => Object.create(null) as Record<string, unknown>;
const asPlainObject = (table: object): unknown => Object.setPrototypeOf(table, Object.prototype);

function unpack({ key, names, rows }: Counts): unknown {
	const all = newTable();
	for (const row of rows) {
		const counts = newTable();
		for (let at = 1; at < row.length; at += 2) counts[names[row[at] ?? 0] ?? ""] = row[at + 1];
		all[names[row[0] ?? 0] ?? ""] = asPlainObject(counts);
	}
	return { [key]: asPlainObject(all) };
}

export function complete(reply: Reply, nextParcel: () => string): void {
	if (reply.counts) reply.value = unpack(reply.counts);
	for (const { at, json } of reply.fills ?? []) {
		const value: unknown = json ? JSON.parse(nextParcel()) : nextParcel();
		let holder: object = reply;
		let key: string | number = "value";
		for (const step of at) {
			holder = Reflect.get(holder, key) as object;
			key = step;
		}
		// Defined rather than assigned, since a key can be a file's name, such as `__proto__`.
		Reflect.defineProperty(holder, key, { value, writable: true, enumerable: true, configurable: true });
	}
}
