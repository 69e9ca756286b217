// `plugin.api`: lets other plugins run scripts, and add to what scripts can do.
import { messageOf } from "../core/errors.ts";
import type { Script } from "../core/protocol.ts";
import type { Services } from "../services.ts";
import { Registrations } from "./registrations.ts";
import { strictJson } from "./strict-json.ts";
import type {
	CallingPlugin,
	ExpressionOptions,
	GatehouseApi,
	Json,
	PluginApi,
	RunResult,
	ScriptOptions,
} from "./types.ts";
import { validate } from "./validation.ts";

function toScript(
	plugin: CallingPlugin,
	mode: Script["mode"],
	source: string,
	given: ScriptOptions & ExpressionOptions,
): Script {
	if (typeof source !== "string") throw new TypeError("The code must be a string.");
	const { permissionPolicy, permissions, inputs, timeoutMs } = given;
	if (mode === "expression" && inputs !== undefined) strictJson("Each input", inputs);
	const own = mode === "script" ? { permissionPolicy } : { permissions, inputs };
	const options = JSON.stringify({ ...own, timeoutMs, noTimeLimit: timeoutMs === null || timeoutMs === Infinity });
	const { id, name } = plugin.manifest;
	return { source, mode, path: String(given.source?.path ?? ""), origin: { plugin: { id, name, options } } };
}

async function execute(
	{ runner }: Services,
	plugin: CallingPlugin,
	mode: Script["mode"],
	source: string,
	options: ScriptOptions & ExpressionOptions = {},
): Promise<RunResult> {
	let script: Script;
	try {
		script = toScript(plugin, mode, source, options);
	} catch (error) {
		const refusal = { status: "policy-error", code: "invalid-argument", message: messageOf(error) } as const;
		return { ...refusal, codeHash: "", permissions: [], elapsedMs: 0 };
	}
	const attendance = { mayAsk: options.approvalMode !== "skip-missing", mayClick: false, signal: options.signal };
	const { ending, codeHash, permissions, elapsedMs } = await runner.attend(script, attendance);
	if (ending.status === "success") {
		return { status: ending.status, codeHash, value: JSON.parse(ending.json) as Json, permissions, elapsedMs };
	}
	const { status, message, code, line, module } = ending;
	const details = { ...(code && { code }), ...(line && { line }), ...(module && { module }) };
	return { status, codeHash, message, permissions, elapsedMs, ...details };
}

export function createApi(services: Services): GatehouseApi {
	const { core } = services;
	const registrations = new Registrations(services);
	const forPlugin = (plugin: CallingPlugin): PluginApi => ({
		execute: (code, options) => execute(services, plugin, "script", code, options),
		executeExpression: (expression, options) => execute(services, plugin, "expression", expression, options),
		validate: (validator, value, context) => validate(core, validator, value, context),
		getValidatorIds: () => core.query("validatorIds"),
		registerPermission: (definition) => registrations.add(plugin, "permission", definition),
		registerCompoundPermissionRule: (definition) => registrations.add(plugin, "rule", definition),
		registerSandboxGlobal: (definition) => {
			strictJson("A global's value", definition.value);
			return registrations.add(plugin, "global", definition);
		},
		registerSandboxFunction: (definition) => {
			const validators = [definition.requestValidator, definition.responseValidator];
			if (typeof definition.handler !== "function" || !validators.every(Boolean)) {
				throw new TypeError("A function needs a handler, a requestValidator and a responseValidator.");
			}
			const validatorIds = validators.filter((validator) => typeof validator === "string");
			const described = { ...definition, validatorIds, requestValidator: null, responseValidator: null };
			return registrations.add(plugin, "function", described, definition);
		},
	});
	return { forPlugin };
}
