import assert from "node:assert/strict";
import { sha256 } from "./owner-support.js";
import { AUTO_ALLOW, pluginHelpers, UNHURRIED } from "./plugin-helpers.js";
import { assertHas, checkRows, gives, throws } from "./rows.js";
import { appTest, eventually, script } from "./support.js";

const files = { "Notes/a.md": "text", "Other/b.md": "", "m.js": "export default 5" };
const options = { files, init: pluginHelpers, data: UNHURRIED };

const badHeader = (message, line) => ({ status: "parse-error", message, line, permissions: [] });
const against = (message) => ({ status: "policy-error", message, permissions: [] });
const holds = (...permissions) => ({ status: "success", permissions });
const DENIED = { status: "permission-denied" };
const SKIP = { approvalMode: "skip-missing" };
const restrict = (bounds) => ({ permissionPolicy: { mode: "restrict", ...bounds } });
const set = (permissions) => ({ permissionPolicy: { mode: "set", permissions } });
const READ = 'return (await api.vault.read("Notes/a.md")).content';

const HEADERS = [
	["return 1;", { codeHash: "f58b7c3af621b52a2bb7dc67d4491f9ab6c6d16e3cfa1e46e670ff4f9a301fdc" }],
	[" return 'é'\r\n", { codeHash: sha256(" return 'é'\r\n") }],
	[
		script(["ui:notify", "storage:*", "storage:read"], ""),
		holds("ui:notify", "storage:global-read", "storage:global-write", "storage:read", "storage:write"),
	],
	[script("vault:*", ""), holds("vault:create", "vault:delete", "vault:modify", "vault:move", "vault:read")],
	[script(["core:read", "core:read"], ""), badHeader(/twice/, 2)],
	[script("no:such", ""), { ...badHeader(/Unknown permission/, 1), codeHash: sha256(script("no:such", "")) }],
	[script("core:read ui:notify", ""), badHeader(/one permission to a line/, 1)],
	["1;\n// @permission core:read", badHeader(/at the top/, 2)],
	["//" + "x".repeat(1_000_000), badHeader(/1,000,000 bytes of source/)],
	[script("core:read", "}"), throws(/Unexpected/, { permissions: ["core:read"] })],
	[script("core:read", 'import "no.js"'), throws(/no\.js/, { permissions: ["core:read"] })],
];

const POLICIES = [
	[script("vault:read", READ), gives("text"), { permissionPolicy: { mode: "none" } }],
	[script("vault:read", READ), holds("vault:read"), restrict({ permissions: ["vault:*"] })],
	[script("vault:read", READ), holds("vault:read"), restrict({ maxSeverity: "high" })],
	[script("vault:read Notes/", READ), gives("text"), restrict({ permissions: ["vault:read Notes"] })],
	[script("vault:read", READ), against(/does not allow vault:read/), restrict({ permissions: ["vault:read Notes/"] })],
	[script("vault:read Other/", ""), against(/does not allow/), restrict({ permissions: ["vault:read Notes/"] })],
	[script("vault:read", ""), against(/does not allow vault:read/), restrict({ permissions: [] })],
	[script("vault:write-code", ""), against(/does not allow/), restrict({ permissions: ["vault:*"] })],
	[script("vault:read", ""), against(/at most medium/), restrict({ permissions: ["vault:*"], maxSeverity: "medium" })],
	["", against(/needs permissions or maxSeverity/), restrict({})],
	["", against(/Unknown permission/), restrict({ permissions: ["no:such"] })],
	["", against(/maxSeverity/), restrict({ maxSeverity: "mild" })],
	[READ, { ...gives("text"), permissions: ["vault:read"] }, set(["vault:read"])],
	[READ, { code: "missing-permission" }, set([])],
	[READ, { ...DENIED, permissions: ["vault:read"] }, { ...set(["vault:read"]), ...SKIP }],
	[script("vault:read", ""), against(/may not declare/), set(["vault:read"])],
	["", against(/Unknown permission/), set(["no:such"])],
	["", against(/needs a list/), set(undefined)],
	["", against(/mode/), { permissionPolicy: { mode: "strict" } }],
	["", against(/mode/), { permissionPolicy: { permissions: [] } }],
];

const OPTIONS = [
	["return 1", gives(1), null],
	["return 1", gives(1), { debug: true, source: { lineStart: 3 }, unknown: 1, ...SKIP }],
	["return typeof a", { ...holds(), value: "undefined" }, { permissions: ["vault:read"], inputs: { a: 1 } }],
	[script("note:read", "return (await api.note.read()).content"), gives("text"), { source: { path: "Notes/a.md" } }],
	["for (;;) {}", { status: "timeout", message: /time limit of 0\.05 s/ }, { timeoutMs: 50 }],
	["return new Promise((end) => setTimeout(end, 50, 1))", gives(1), { timeoutMs: 2 ** 40 }],
	["", against(/timeoutMs/), { timeoutMs: "5" }],
	["", against(/timeoutMs/), { timeoutMs: -1 }],
	["", against(/timeoutMs/), { timeoutMs: NaN }],
	["", against(/approvalMode/), { approvalMode: "skip" }],
	["", { ...against(/signal/), codeHash: sha256("") }, { signal: {} }],
	[5, against(/must be a string/)],
];

const EXPRESSIONS = [
	["[a.b[0], größe, now]", gives([1, null, "mine"]), { inputs: { a: { b: [1] }, größe: null, now: "mine" } }],
	["a.b.push(2)", throws(/not extensible/), { inputs: { a: { b: [1] } } }],
	["a = 2", throws(/constant/), { inputs: { a: 1 } }],
	["typeof a", gives("undefined")],
	["a", gives("<!-- import("), { inputs: { a: "<!-- import(" } }],
	...["api", "utils", "Temporal", "undefined", "await", "eval", "1a", "a-b", ""].map((name) => [
		"1",
		against(/cannot be the name/),
		{ inputs: { [name]: 1 } },
	]),
	...[undefined, NaN, new Date(0), [{ b: undefined }]].map((a) => [
		"1",
		{ ...against(/must be JSON/), codeHash: sha256("1") },
		{ inputs: { a } },
	]),
	["1", against(/inputs/), { inputs: [1] }],
	['api.vault.read("Notes/a.md")', { code: "missing-permission", permissions: [] }],
	['api.vault.exists("Notes/a.md")', gives({ value: true }), { permissions: ["vault:read"] }],
	["1", holds("workspace:navigate", "workspace:read"), { permissions: ["workspace:*"] }],
	["1", DENIED, { permissions: ["core:read"], ...SKIP }],
	["1", against(/Unknown permission/), { permissions: ["no:such"] }],
	[script("core:read", "1"), against(/cannot declare/)],
];

appTest("another plugin runs scripts", options, async (app, context) => {
	const table = (name, rows, execute = app.execute) => context.test(name, (inner) => checkRows(inner, execute, rows));
	await table("headers and hashes", HEADERS);
	await table("policies", POLICIES);
	await table("options", OPTIONS);
	await table("expressions", EXPRESSIONS, app.executeExpression);

	await context.test("results have the documented members", async () => {
		const [success, failure] = [await app.execute("return 1"), await app.execute("throw 1")];
		assert.deepEqual(Object.keys(success), ["status", "codeHash", "value", "permissions", "elapsedMs"]);
		assert.deepEqual(Object.keys(failure), ["status", "codeHash", "message", "permissions", "elapsedMs", "line"]);
		assert.ok([success, failure].every(({ elapsedMs }) => Number.isFinite(elapsedMs)));
	});
});

appTest("timeoutMs replaces the owner's limit", { data: { executionTimeoutMs: 100 } }, (app, context) => {
	const slow = "return new Promise((end) => setTimeout(end, 600, 1))";
	return checkRows(context, app.execute, [
		["await new Promise(() => {})", { status: "timeout", message: /0\.1 s/ }],
		...[null, Infinity, 120_000].map((timeoutMs) => [slow, gives(1), { timeoutMs }]),
	]);
});

appTest("approval", options, async (app, context) => {
	const { page } = app;
	const review = page.locator(".gatehouse-review");
	const begin = (caller, code, given) =>
		page.evaluate(
			([caller, code, given]) => {
				const { signal } = (window.stopper = new AbortController());
				window.result = window.apiOf(caller).execute(code, { ...given, signal });
			},
			[caller, code, given],
		);
	const result = () => page.evaluate(() => window.result);
	const unattended = (caller, code, given) => begin(caller, code, { ...given, ...SKIP }).then(result);
	const code = script("vault:read", READ);

	await context.test("the review names the real caller, and Allow is remembered for that caller alone", async () => {
		await begin("first", code, {
			source: { path: "Notes/a.md", callerPluginId: "second", callerPluginName: "Second" },
		});
		assert.match(await review.innerText(), /from the plugin first.*Code in Notes\/a\.md/is);
		await app.click("Allow");
		assertHas(await result(), gives("text"));
		assertHas(await unattended("first", code), gives("text"));
		assertHas(await unattended("first", `${code} `), DENIED);
		assertHas(await unattended("second", code), DENIED);
	});

	await context.test("approvals of one source add up, and a run holds only what it asks for", async () => {
		for (const id of ["vault:read", "core:read"]) {
			await begin("first", READ, set([id]));
			await app.click("Allow");
			await result();
		}
		assertHas(await unattended("first", READ, set(["vault:read", "core:read"])), gives("text"));
		assertHas(await unattended("first", READ, set(["core:read"])), {
			code: "missing-permission",
			status: "runtime-error",
		});
		assertHas(await unattended("first", READ, set(["ui:notify"])), DENIED);
	});

	for (const [name, act, status] of [
		["Allow once", () => app.click("Allow once"), "success"],
		["Cancel", () => app.click("Cancel"), "permission-denied"],
		["Escape", () => page.keyboard.press("Escape"), "permission-denied"],
		["the signal", () => page.evaluate(() => window.stopper.abort()), "cancelled"],
		["unloading the caller", () => page.evaluate(() => window.host.unloadPlugin("second")), "cancelled"],
	]) {
		await context.test(`${name} closes the review and saves nothing`, async () => {
			await begin("second", code);
			await review.waitFor();
			await act();
			assertHas(await result(), { status, permissions: ["vault:read"], codeHash: sha256(code) });
			await review.waitFor({ state: "detached" });
			assertHas(await unattended("second", code), DENIED);
		});
	}

	await context.test("with a signal that has fired, nothing is asked and nothing runs", async () => {
		const statuses = await page.evaluate(
			(codes) =>
				Promise.all(
					codes.map(async (it) => (await window.apiOf().execute(it, { signal: AbortSignal.abort() })).status),
				),
			["return 1", code],
		);
		assert.deepEqual(statuses, ["cancelled", "cancelled"]);
	});

	await context.test("a run ends when its caller unloads", async () => {
		await begin("third", script("ui:notify", 'await api.ui.notice("running"); await new Promise(() => {})'), {
			timeoutMs: null,
		});
		await app.click("Allow once");
		await eventually(async () => assert.deepEqual(await app.notices(), ["running"]));
		await page.evaluate(() => window.host.unloadPlugin("third"));
		assertHas(await result(), { status: "cancelled" });
	});
});

appTest(
	"auto-allow covers low permissions that are in no dangerous pair",
	{ ...options, ...AUTO_ALLOW },
	async (app, context) => {
		await checkRows(context, app.execute, [
			[script(["core:read", "helpers:use", "ui:notify"], "return 1"), gives(1), SKIP],
			[script(["core:read", "storage:read"], ""), DENIED, SKIP],
		]);
		await checkRows(context, app.executeExpression, [
			["1", holds(), SKIP],
			["1", holds("core:read"), { permissions: ["core:read"], ...SKIP }],
		]);
		await app.page.evaluate(
			(given) => window.allowing(() => window.apiOf().execute("", given), "Allow"),
			set(["network:request"]),
		);
		await checkRows(context, app.execute, [
			["", holds("network:request", "core:read"), { ...set(["network:request", "core:read"]), ...SKIP }],
			["", DENIED, { ...set(["network:request", "note:read"]), ...SKIP }],
		]);
	},
);

appTest("the API works as soon as the plugin has loaded", { ...options, paused: true }, async (app) => {
	const waiting = [script("vault:read", READ), 'import five from "m.js"; return five'];
	const early = await app.page.evaluate(async (waiting) => {
		await window.host.loadPlugin("gatehouse");
		const api = window.apiOf();
		api.registerSandboxGlobal({ name: "early", description: "", value: 1 });
		window.results = window.allowing(() => Promise.all(waiting.map((code) => api.execute(code))));
		return [(await api.executeExpression("early + 1")).value, window.app.workspace.layoutReady];
	}, waiting);
	assert.deepEqual(early, [2, false]);

	// Until now the vault would have seemed empty.
	await app.page.evaluate(() => window.host.start());
	const [read, imported] = await app.page.evaluate(() => window.results);
	assertHas(read, gives("text"));
	assertHas(imported, gives(5));
});

appTest("awaiting a script on files in onload does not hang the app", { ...options, paused: true }, async (app) => {
	await app.page.evaluate(() => window.host.loadPlugin("gatehouse"));
	assertHas(await app.fail("vault:read", READ), throws(/still loading/, { code: "busy", permissions: ["vault:read"] }));
});
