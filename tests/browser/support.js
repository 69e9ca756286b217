// What the browser tests share: one Chromium for each file, and a fresh app with the built plugin for each test.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../host/driver.js";
import { script } from "./sources.js";

export { fence, script } from "./sources.js";

const PATIENCE_MS = 15_000;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Repeats a check until it stops throwing. */
export async function eventually(check) {
	for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(25)) {
		try {
			return await check();
		} catch (error) {
			if (Date.now() > deadline) throw error;
		}
	}
}

/** In the page: runs code through the plugin API, and answers a review with "Allow once". */
async function executeInPage({ method, code, options }) {
	const { app, host } = window;
	const api = app.plugins
		.getPlugin("gatehouse")
		.api.forPlugin(app.plugins.getPlugin("tester") ?? host.makePlugin("tester"));
	const allowOnce = () =>
		[...document.querySelectorAll(".gatehouse-review button")].find((it) => it.textContent === "Allow once");
	const observer = new MutationObserver(() => allowOnce()?.click());
	observer.observe(document.body, { childList: true });
	// Playwright is very slow to carry an object with many members.
	return JSON.stringify(await api[method](code, options).finally(() => observer.disconnect()));
}

/** In the page. Playwright would drop an error's code. */
function commandInPage(call) {
	const { core } = window.app.plugins.getPlugin("gatehouse").services;
	return core.command(...call).then(
		(value) => ({ value }),
		({ code, message }) => ({ failure: { code, message } }),
	);
}

function withHelpers(app) {
	const { page } = app;
	page.setDefaultTimeout(PATIENCE_MS);
	const execute = async (method, code, options) =>
		JSON.parse(await page.evaluate(executeInPage, { method, code, options }));
	const helpers = {
		/** The whole result of `execute`. */
		execute: (code, options) => execute("execute", code, options),
		executeExpression: (code, options) => execute("executeExpression", code, options),
		/** The value of a script that has to succeed. */
		async run(permissions, body, options) {
			const result = await helpers.execute(script(permissions, body), options);
			assert.equal(result.status, "success", result.message);
			return result.value;
		},
		/** The result of a script that has to fail, with its `status`, `code` and `message`. */
		async fail(permissions, body, options) {
			const result = await helpers.execute(script(permissions, body), options);
			assert.notEqual(result.status, "success", `It gave ${JSON.stringify(result.value)}`);
			return result;
		},
		/** One of the core's commands, as the plugin's own interface gives it. */
		async inCore(...call) {
			const { value, failure } = await page.evaluate(commandInPage, call);
			if (failure) throw Object.assign(new Error(), failure);
			return value;
		},
		/** A fenced block in the reading view. */
		block: (index = 0) => page.locator(".markdown-reading-view .gatehouse-block").nth(index),
		click: (name, within = page) => within.getByRole("button", { name, exact: true }).click(),
		/** Presses Review, then Allow. */
		async approve(index = 0) {
			await helpers.click("Review", helpers.block(index));
			await helpers.click("Allow");
		},
		/** Waits until a block's output is this text, or matches this pattern. */
		shows: (expected, index = 0) =>
			eventually(async () => {
				const text = await helpers.block(index).locator(".gatehouse-output").textContent();
				(expected instanceof RegExp ? assert.match : assert.equal)(text, expected);
			}),
	};
	return { ...app, ...helpers };
}

/** Opens a fresh app, with the options of tests/host/driver.js. An uncaught error in the page is a failure. */
export async function withApp(options, body) {
	const app = withHelpers(await browser.open(options));
	try {
		await body(app);
		assert.deepEqual(app.errors, []);
		assert.deepEqual(app.refusedAddresses, []);
	} finally {
		await app.close();
	}
}

export function appTest(name, options, body) {
	test(name, (context) => withApp(options, (app) => body(app, context)));
}
