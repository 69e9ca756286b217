// Tables of scripts: many rows in one app, each reported as a test of its own.
import assert from "node:assert/strict";

/** Compares only the members that `expected` names. A pattern matches a string. */
export function assertHas(actual, expected) {
	const shown = JSON.stringify(actual)?.slice(0, 500);
	for (const [key, wanted] of Object.entries(expected)) {
		if (wanted instanceof RegExp) assert.match(String(actual[key]), wanted, `${key} should match ${wanted}: ${shown}`);
		else assert.deepEqual(actual[key], wanted, `${key} should be ${JSON.stringify(wanted)}: ${shown}`);
	}
}

export const gives = (value) => ({ status: "success", value });
export const throws = (message, more) => ({ status: "runtime-error", message, ...more });

/** Each row is `[code, expected, options]`, where `expected` holds members of what `execute` resolves to. */
export async function checkRows(context, execute, rows) {
	for (const [code, expected, options] of rows) {
		const name = `${String(code).replace(/\s+/g, " ").slice(0, 100)} ${options ? JSON.stringify(options) : ""}`;
		await context.test(name.trim() || "(empty)", async () => assertHas(await execute(code, options), expected));
	}
}

/** Settings under which a loaded machine cannot make a script run out of time. */
export const UNHURRIED = { executionTimeoutMs: 120_000 };

/** Puts `window.apiOf(pluginId)` and `window.allowing(run, button)` in the page. Pass it as `init`. */
export function pluginHelpers() {
	window.apiOf = (id = "tester") => {
		const { plugins } = window.app;
		return plugins.getPlugin("gatehouse").api.forPlugin(plugins.getPlugin(id) ?? window.host.makePlugin(id));
	};
	window.allowing = (run, button = "Allow once") => {
		const find = () =>
			[...document.querySelectorAll(".gatehouse-review button")].filter((it) => it.textContent === button);
		const observer = new MutationObserver(() => find().forEach((it) => it.click()));
		observer.observe(document.body, { childList: true });
		return run().finally(() => observer.disconnect());
	};
	/** Offers scripts `api.<namespace>.<name>(params)`, under the permission `<namespace>:use`. */
	window.offer = (namespace, handlers) => {
		const api = window.apiOf(namespace);
		const permission = `${namespace}:use`;
		api.registerPermission({ id: permission, name: "Use", description: "", severity: "low", grantGuidance: "" });
		for (const [functionName, handler] of Object.entries(handlers)) {
			const validators = { requestValidator: "json:value", responseValidator: (data) => ({ success: true, data }) };
			const names = { method: `${namespace}:${functionName}`, namespace, functionName, description: "", usage: "" };
			api.registerSandboxFunction({ ...names, ...validators, permission, paramStyle: "object", handler });
		}
	};
}

/** Options for an app on whose device the owner has switched auto-allow on. */
export const AUTO_ALLOW = {
	localStorage: { "gatehouse:preferences": JSON.stringify({ version: 1, data: { autoAllow: true } }) },
};
