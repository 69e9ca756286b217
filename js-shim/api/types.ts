// The API that Gatehouse offers to other plugins. This file stands alone: copy it into your plugin.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type Severity = "low" | "medium" | "high" | "critical";

/** Found at `app.plugins.getPlugin("gatehouse").api`. */
export interface GatehouseApi {
	forPlugin(plugin: CallingPlugin): PluginApi;
}

/** Your `Plugin`. What you register ends when it unloads. */
export interface CallingPlugin {
	manifest: { id: string; name: string };
	register(onUnload: () => void): void;
}

export interface PluginApi {
	/** A failed run resolves too, with its status. */
	execute(code: string, options?: ScriptOptions): Promise<RunResult>;
	executeExpression(expression: string, options?: ExpressionOptions): Promise<RunResult>;
	validate<T = unknown>(validator: Validator<T>, value: unknown, context?: Partial<ValidationContext>): Validation<T>;
	getValidatorIds(): string[];
	/** Each of these throws at once for a bad definition. */
	registerPermission(definition: PermissionDefinition): Registration;
	registerCompoundPermissionRule(definition: RuleDefinition): Registration;
	registerSandboxFunction<Params, Result>(definition: FunctionDefinition<Params, Result>): Registration;
	registerSandboxGlobal(definition: GlobalDefinition): Registration;
}

export interface RunOptions {
	/** `path` is shown in the review, and is the note that `note:read` reads and that relative imports start from. */
	source?: { path?: string; lineStart?: number };
	/** `skip-missing` fails where `prompt`, the default, would ask the owner. */
	approvalMode?: "prompt" | "skip-missing";
	/** Overrides the owner's setting. `null` removes the limit. */
	timeoutMs?: number | null;
	/** Cancels the review or the run. */
	signal?: AbortSignal;
	/** Has no effect. */
	debug?: boolean;
}

export interface ScriptOptions extends RunOptions {
	/** The owner's approval is needed under every policy. */
	permissionPolicy?:
		| { mode: "none" }
		| { mode: "restrict"; permissions?: readonly string[]; maxSeverity?: Severity }
		| { mode: "set"; permissions: readonly string[] };
}

export interface ExpressionOptions extends RunOptions {
	permissions?: readonly string[];
	/** Each becomes a frozen global. */
	inputs?: Record<string, Json>;
}

export type FailureStatus =
	"parse-error" | "policy-error" | "permission-denied" | "runtime-error" | "validation-error" | "timeout" | "cancelled";

export type RunResult = { codeHash: string; permissions: string[]; elapsedMs: number } & (
	| { status: "success"; value: Json }
	| { status: FailureStatus; message: string; code?: string; line?: number; module?: string }
);

export interface Registration {
	/** Safe to repeat. It throws for a permission that something registered still refers to. */
	unregister(): void;
}

export interface PermissionDefinition {
	/** `namespace:name`, in lower case. */
	id: string;
	name: string;
	description: string;
	severity: Severity;
	grantGuidance: string;
	/** Lets scripts request it although no function or global needs it. */
	standalone?: boolean;
}

/** Warns when a script asks for all of these together. */
export interface RuleDefinition {
	id: string;
	permissions: readonly string[];
	severity: Severity;
	description: string;
}

/** Becomes `api.<namespace>.<functionName>`. */
export interface FunctionDefinition<Params = unknown, Result = unknown> {
	method: string;
	permission: string;
	namespace: string;
	functionName: string;
	description: string;
	usage: string;
	/** How the call's arguments become the value that `requestValidator` sees. */
	paramStyle: "object" | "path" | "optionalPath" | "args";
	argNames?: readonly string[];
	requestValidator: Validator<Params>;
	responseValidator: Validator<Result>;
	handler(params: Params, context: HandlerContext): unknown;
}

export interface HandlerContext {
	grantedPermissions: Set<string>;
	codeHash: string;
	/** Fires when the run times out or is cancelled. */
	signal: AbortSignal;
	/** Of the plugin that registered the function. */
	callerPluginId: string;
	callerPluginName: string;
}

export interface GlobalDefinition {
	name: string;
	description: string;
	value: Json;
	/** Without one, every script sees it. */
	permission?: string;
}

export type Validation<T> = { success: true; data: T } | { success: false; message: string };

export interface ValidationContext {
	method?: string;
	direction: "request" | "response" | "manual";
	validatorId: string;
}

export type Validate<T> = (value: unknown, context: ValidationContext) => Validation<T>;

/** A built-in id from `getValidatorIds`, or your own. */
export type Validator<T = unknown> = string | Validate<T> | { id: string; description: string; validate: Validate<T> };
