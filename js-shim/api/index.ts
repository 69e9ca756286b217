// `plugin.api`: lets other plugins run scripts, and add to what scripts can do.
import type { Services } from "../services.ts";
import { describeFunction, describeGlobal, describePermission, describeRule } from "./definitions.ts";
import { Registrations } from "./registrations.ts";
import { PluginRuns } from "./runs.ts";
import type { CallingPlugin, GatehouseApi, PluginApi } from "./types.ts";
import { validate } from "./validation.ts";

export function createApi(services: Services): GatehouseApi {
	const { core, runner } = services;
	const registrations = new Registrations(services);
	const runs = new PluginRuns(runner);
	const forPlugin = (plugin: CallingPlugin): PluginApi => ({
		execute: (code, options) => runs.execute(plugin, "script", code, options),
		executeExpression: (expression, options) => runs.execute(plugin, "expression", expression, options),
		validate: (validator, value, context) => validate(core, validator, value, context),
		getValidatorIds: () => core.query("validatorIds"),
		registerPermission: (definition) => registrations.add(plugin, describePermission(definition)),
		registerCompoundPermissionRule: (definition) => registrations.add(plugin, describeRule(definition)),
		registerSandboxGlobal: (definition) => registrations.add(plugin, describeGlobal(definition)),
		registerSandboxFunction: (definition) => registrations.add(plugin, describeFunction(definition)),
	});
	return { forPlugin };
}
