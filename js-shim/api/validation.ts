import type { Core } from "../core/core.ts";
import { messageOf } from "../core/errors.ts";
import { strictJson } from "./strict-json.ts";
import type { Validation, ValidationContext, Validator } from "./types.ts";

/** These drop what they do not know, so an unknown member need not be JSON. */
const DROPS_MEMBERS = /^(rpc|response):/;

function builtIn(core: Core, id: string, value: unknown): unknown {
	if (value !== undefined && !DROPS_MEMBERS.test(id)) strictJson("The value", value);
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
