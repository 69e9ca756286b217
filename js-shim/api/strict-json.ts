/** Like `JSON.stringify`, but throws for whatever that would drop or convert. */
export function strictJson(subject: string, value: unknown): string {
	return JSON.stringify(value, function (this: Record<string, unknown>, key: string, converted: unknown): unknown {
		const original = this[key];
		// Compared by depth, since an object from a popout window has prototypes of its own.
		const prototype = typeof original === "object" && original && Reflect.getPrototypeOf(original);
		const isPlain = !prototype || Array.isArray(original) || Reflect.getPrototypeOf(prototype) === null;
		const isJson = ["string", "boolean", "object"].includes(typeof original) || Number.isFinite(original);
		if (isJson && isPlain && original === converted) return original;
		throw new TypeError(`${subject} must be JSON${key && `, but ${JSON.stringify(key)} is not`}.`);
	});
}
