// Runs another plugin's scripts, and gives their results the API's shape.
import { messageOf } from "../core/errors.ts";
import type { Script } from "../core/protocol.ts";
import type { Report, Runner } from "../runs/runner.ts";
import { strictJson } from "./strict-json.ts";
import type { CallingPlugin, ExpressionOptions, Json, RunResult, ScriptOptions } from "./types.ts";

type Options = ScriptOptions & ExpressionOptions;

const APPROVAL_MODES = [undefined, "prompt", "skip-missing"];

/** Not by its class, since a popout window has its own. */
const isSignal = (value: AbortSignal | undefined): value is AbortSignal =>
	typeof value?.addEventListener === "function" && typeof value.aborted === "boolean";

/** The gate judges the options. What JSON would hide from it is named as `problem`. */
function optionsForGate(mode: Script["mode"], source: unknown, options: Options): string {
	const { permissionPolicy, permissions, inputs, timeoutMs, approvalMode, signal } = options;
	try {
		if (typeof source !== "string") throw new TypeError("The code must be a string.");
		if (!APPROVAL_MODES.includes(approvalMode)) throw new TypeError('approvalMode must be "prompt" or "skip-missing".');
		if (Number.isNaN(timeoutMs) || (timeoutMs ?? 0) < 0) throw new TypeError("timeoutMs must be a number from 0 up.");
		if (signal && !isSignal(signal)) throw new TypeError("signal must be an AbortSignal.");
		if (mode === "expression" && inputs !== undefined) strictJson("Each input", inputs);
		const own = mode === "script" ? { permissionPolicy } : { permissions, inputs };
		return JSON.stringify({ ...own, timeoutMs, noTimeLimit: timeoutMs === null || timeoutMs === Infinity });
	} catch (error) {
		return JSON.stringify({ problem: messageOf(error) });
	}
}

function toResult({ ending, codeHash, permissions, elapsedMs }: Report): RunResult {
	if (ending.status === "success") {
		return { status: ending.status, codeHash, value: JSON.parse(ending.json) as Json, permissions, elapsedMs };
	}
	const { status, message, code, line, module } = ending;
	const details = { ...(code && { code }), ...(line && { line }), ...(module && { module }) };
	return { status, codeHash, message, permissions, elapsedMs, ...details };
}

export class PluginRuns {
	private readonly underWay = new WeakMap<CallingPlugin, Set<AbortController>>();

	constructor(private readonly runner: Runner) {}

	async execute(plugin: CallingPlugin, mode: Script["mode"], source: string, given?: Options): Promise<RunResult> {
		const options = given ?? {};
		const { id, name } = plugin.manifest;
		const script: Script = {
			source: typeof source === "string" ? source : "",
			mode,
			path: String(options.source?.path ?? ""),
			origin: { plugin: { id, name, options: optionsForGate(mode, source, options) } },
		};
		const signal = isSignal(options.signal) ? options.signal : undefined;
		const controller = new AbortController();
		const cancel = (): void => controller.abort();
		if (signal?.aborted) cancel();
		signal?.addEventListener("abort", cancel);
		const runs = this.runsOf(plugin).add(controller);

		const mayAsk = options.approvalMode !== "skip-missing";
		const report = await this.runner.attend(script, { mayAsk, mayClick: false, signal: controller.signal });
		runs.delete(controller);
		signal?.removeEventListener("abort", cancel);
		return toResult(report);
	}

	/** A plugin that has been switched off must not go on asking or writing through its scripts. */
	private runsOf(plugin: CallingPlugin): Set<AbortController> {
		const known = this.underWay.get(plugin);
		if (known) return known;
		const runs = new Set<AbortController>();
		this.underWay.set(plugin, runs);
		plugin.register(() => {
			this.underWay.delete(plugin);
			for (const run of runs) run.abort();
		});
		return runs;
	}
}
