import type { Core } from "../core/core.ts";
import { messageOf } from "../core/errors.ts";
import { strictJson } from "./strict-json.ts";
import type { Validation, ValidationContext, Validator } from "./types.ts";

/** These drop what they do not know, so an unknown member need not be JSON. */
const DROPS_MEMBERS = /^(rpc|response):/;

/** They accept only strings and booleans, so any other member can be sent as `null`. */
function withPlainMembers(value: unknown): unknown {
	if (typeof value !== "object" || value === null || Array.isArray(value)) return null;
	const plain = (member: unknown): unknown =>
		["string", "boolean", "undefined"].includes(typeof member) ? member : null;
	return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plain(member)]));
}

function builtIn(core: Core, id: string, value: unknown): unknown {
	if (DROPS_MEMBERS.test(id)) return core.query("validate", id, [withPlainMembers(value)])[0];
	if (value !== undefined) strictJson("The value", value);
	return core.query("validate", id, value === undefined ? [] : [value])[0];
}

export function validate<T>(
	core: Core,
	validator: Validator<T>,
	value: unknown,
	given: Partial<ValidationContext> = {},
): Validation<T> {
	try {
		if (typeof validator === "string") return { success: true, data: builtIn(core, validator, value) as T };
		const own = typeof validator === "function" ? { id: "custom:inline", validate: validator } : validator;
		const result = own.validate(value, { direction: "manual", ...given, validatorId: own.id });
		if (typeof result?.success === "boolean") return result;
		throw new TypeError("A validator must return { success, data } or { success, message } at once.");
	} catch (error) {
		return { success: false, message: messageOf(error) };
	}
}
