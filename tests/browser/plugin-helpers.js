// Options for a test's app: its settings, and helpers in its page.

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
