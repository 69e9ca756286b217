// Writes another plugin's definitions as JSON for the gate. Only the known fields are read, since a definition may
// be an instance of a class, with getters and with a reference to its plugin.
import type { RegistrationKind } from "../core/protocol.ts";
import { strictJson } from "./strict-json.ts";
import type { FunctionDefinition, GlobalDefinition, PermissionDefinition, RuleDefinition, Validator } from "./types.ts";

export interface Described {
	kind: RegistrationKind;
	json: string;
	permissionId?: string;
	function?: FunctionDefinition;
}

const isValidator = (given: Validator | undefined): boolean =>
	typeof given === "string" || typeof given === "function" || typeof given?.validate === "function";

export function describePermission(definition: PermissionDefinition): Described {
	const { id, name, description, severity, grantGuidance, standalone } = definition;
	const json = JSON.stringify({ id, name, description, severity, grantGuidance, standalone });
	return { kind: "permission", json, permissionId: id };
}

export function describeRule({ id, permissions, severity, description }: RuleDefinition): Described {
	return { kind: "rule", json: JSON.stringify({ id, permissions, severity, description }) };
}

export function describeGlobal({ name, description, value, permission }: GlobalDefinition): Described {
	strictJson("A global's value", value);
	return { kind: "global", json: JSON.stringify({ name, description, value, permission }) };
}

export function describeFunction(definition: FunctionDefinition): Described {
	const validators = [definition.requestValidator, definition.responseValidator];
	if (typeof definition.handler !== "function" || !validators.every(isValidator)) {
		throw new TypeError("A function needs a handler, a requestValidator and a responseValidator.");
	}
	const { method, permission, namespace, functionName, description, usage, paramStyle, argNames } = definition;
	const fields = { method, permission, namespace, functionName, description, usage, paramStyle, argNames };
	const validatorIds = validators.filter((validator) => typeof validator === "string");
	return { kind: "function", json: JSON.stringify({ ...fields, validatorIds }), function: definition };
}
