import assert from "node:assert/strict";
import { AUTO_ALLOW, pluginHelpers, UNHURRIED } from "./plugin-helpers.js";
import { assertHas, checkRows, gives, throws } from "./rows.js";
import { appTest, script } from "./support.js";

const options = { init: pluginHelpers, data: { ...UNHURRIED, hiddenFolders: ["Private"] } };

/** In the page: `add.<kind>(changes, pluginId)` registers a sound definition with these changes. */
function defineAdd() {
	const via =
		(method, sound) =>
		(changes, id = "demo") =>
			window.apiOf(id)[method]({ description: "About", ...sound, ...changes });
	const addFunction = via("registerSandboxFunction", {
		...{ permission: "demo:use", namespace: "demo", usage: "", paramStyle: "object" },
		...{ requestValidator: "json:value", responseValidator: "json:value", handler: (params) => params },
	});
	window.add = {
		permission: via("registerPermission", { id: "demo:use", name: "Use", severity: "low", grantGuidance: "" }),
		rule: via("registerCompoundPermissionRule", {
			id: "pair",
			permissions: ["demo:use", "core:read"],
			severity: "high",
		}),
		global: via("registerSandboxGlobal", { name: "answer", value: 42 }),
		function: (functionName, changes, id) =>
			addFunction({ method: `demo:${functionName}`, functionName, ...changes }, id),
	};
}

const using = (body) => script("demo:use", body);
const UNKNOWN = { status: "parse-error", message: /Unknown permission/ };

const CALLS = [
	["object({ a: [0.1], b: null }, 2)", gives({ a: [0.1], b: null })],
	['object("text")', gives("text")],
	...["", "null"].map((args) => [`object(${args})`, gives({})]),
	['path("../a")', gives({ path: "../a" })],
	...["", "null"].map((args) => [`path(${args})`, gives({ path: "" })]),
	["path(1)", throws(/path/, { code: "invalid-argument" })],
	['optionalPath("a")', gives({ path: "a" })],
	...["", "null", '""'].map((args) => [`optionalPath(${args})`, gives({})]),
	["args(undefined, null, 3, 4)", gives({ b: null, c: 3 })],
	["object(new Date())", { code: "invalid-argument" }],
	[
		"validated(1)",
		gives([
			[1, { direction: "request", method: "demo:validated", validatorId: "custom:inline" }],
			{ direction: "response", method: "demo:validated", validatorId: "own" },
		]),
	],
	["picky({ path: 1 })", throws(/demo:picky.*path is a string/, { code: "invalid-argument" })],
	['picky({ path: "a" })', throws(/demo:picky.*ok: true/, { code: "invalid-response" })],
	["dated()", throws(/must be JSON/, { code: "invalid-response" })],
	["failing()", throws("Handler's own words", { code: "host-failed", line: 2 })],
	[
		"context()",
		gives({ granted: ["demo:use"], hash: 64, aborted: false, callerPluginId: "demo", callerPluginName: "demo" }),
	],
	["method()", gives("demo")],
	["nested()", gives(3)],
].map(([call, expected]) => [using(`return await api.demo.${call}`), expected]);

appTest("registered functions and globals", options, async (app, context) => {
	await app.page.evaluate(defineAdd);
	await app.page.evaluate(() => {
		const { add, apiOf } = window;
		add.permission();
		for (const paramStyle of ["object", "path", "optionalPath", "args"])
			add.function(paramStyle, { paramStyle, argNames: ["a", "b", "c"] });
		const echo = (value, context) => ({ success: true, data: [value, context] });
		add.function("validated", {
			requestValidator: echo,
			responseValidator: { id: "own", description: "", validate: echo },
		});
		add.function("picky", { requestValidator: "rpc:pathParams", responseValidator: "response:ok" });
		add.function("dated", { handler: () => new Date(), responseValidator: (data) => ({ success: true, data }) });
		add.function("failing", { handler: () => Promise.reject(new Error("Handler's own words")) });
		add.function("context", {
			handler: (_, { grantedPermissions, codeHash, signal, ...rest }) => ({
				granted: [...grantedPermissions],
				hash: codeHash.length,
				aborted: signal.aborted,
				...rest,
			}),
		});
		add.function("nested", { handler: async () => (await apiOf("demo").executeExpression("1 + 2")).value });
		add.function("extra", { namespace: "vault", permission: "core:read" });
		add.function("hang", { handler: (_, { signal }) => new Promise(() => (window.handlerSignal = signal)) });
		const once = add.function("once", { handler: () => (once.unregister(), 1) });

		class Definition {
			#plugin = window.app.plugins.getPlugin("demo");
			app = window.app;
			method = "demo:method";
			permission = "demo:use";
			namespace = "demo";
			description = "";
			usage = "";
			paramStyle = "object";
			requestValidator = "rpc:emptyParams";
			responseValidator = "json:value";
			get functionName() {
				return "method";
			}
			handler() {
				return this.#plugin.manifest.id;
			}
		}
		apiOf("demo").registerSandboxFunction(new Definition());

		const value = { list: [1] };
		add.global({ name: "open", value });
		value.list.push(2);
		add.global({ name: "guarded", permission: "demo:use" });
		add.global({ name: "tag" });
	});

	await checkRows(context, app.execute, [
		...CALLS,
		["await api.demo.object()", throws(/@permission demo:use/, { code: "missing-permission" })],
		[script("core:read", "return [await api.vault.extra(1), typeof api.vault.read]"), gives([1, "function"])],
		[
			using("return [await api.demo.once(), await api.demo.once().catch((it) => it.code)]"),
			gives([1, "unknown-method"]),
		],
		["return typeof api.demo.once", gives("undefined")],
		["return [open, Object.isFrozen(open.list), typeof guarded]", gives([{ list: [1] }, true, "undefined"])],
		[script("demo:*", "return guarded"), { ...gives(42), permissions: ["demo:use"] }],
		[using("api.demo.hang(); return 1"), gives(1), { timeoutMs: 3000 }],
	]);
	assert.equal(await app.page.evaluate(() => window.handlerSignal.aborted), true);
	await checkRows(context, app.executeExpression, [
		["tag", gives(42)],
		["1", { status: "policy-error", message: /registered global/ }, { inputs: { guarded: 1 } }],
	]);
});

const BAD_DEFINITIONS = [
	["permission()", /already registered/],
	['permission({ id: "vault:read" })', /already registered/],
	...["Demo", "demo:*"].map((id) => [`permission({ id: "${id}" })`, /namespace:name/]),
	['permission({ id: "demo:b", severity: "mild" })', /severity/],
	["rule()", /already registered/],
	['rule({ id: "network-with-vault-read" })', /already registered/],
	['rule({ id: "Two words" })', /lower-case/],
	['rule({ id: "b", permissions: ["demo:use"] })', /two or more/],
	['rule({ id: "b", permissions: ["demo:use", "core:read", "demo:use"] })', /each listed once/],
	['rule({ id: "b", permissions: ["demo:use", "no:*"] })', /Unknown permission/],
	['rule({ id: "b", severity: "mild" })', /severity/],
	['rule({ id: "b", description: " " })', /description/],
	['function("b", { method: "demo:a" })', /already registered/],
	['function("b", { method: "vault:read" })', /already registered/],
	['function("a", { method: "demo:b" })', /already registered/],
	['function("read", { namespace: "vault" })', /already registered/],
	['function("b", { namespace: "" })', /not a namespace/],
	['function("b", { permission: "no:such" })', /Unknown permission/],
	['function("b", { paramStyle: "list" })', /paramStyle/],
	['function("b", { responseValidator: "no:such" })', /Unknown validator/],
	['function("b", { requestValidator: {} })', /requestValidator/],
	['function("b", { handler: undefined })', /handler/],
	["global()", /already registered/],
	...["api", "class", "__proto__", "a b"].map((name) => [`global({ name: "${name}" })`, /cannot be the name/]),
	['global({ name: "b", permission: "no:such" })', /Unknown permission/],
	...["undefined", "new Map()", "{ f() {} }", "[NaN]"].map((value) => [
		`global({ name: "b", value: ${value} })`,
		/must be JSON/,
	]),
].map(([call, message]) => [`add.${call}`, { message }]);

const accepts = (data) => ({ success: true, data });
const refuses = (message) => ({ success: false, message });

const VALIDATIONS = [
	['"json:value", { b: [null, 0.1], a: "é" }', accepts({ b: [null, 0.1], a: "é" })],
	['"json:value", null', accepts(null)],
	...["undefined", "NaN", "new Date()", "{ a: undefined }"].map((value) => [`"json:value", ${value}`, refuses(/JSON/)]),
	['"json:record", { a: 1 }', accepts({ a: 1 })],
	['"json:value", Array(200).fill().reduce((inner) => [inner], [])', refuses(/levels of nesting/)],
	['"json:record", []', refuses(/an object/)],
	['"rpc:emptyParams", { app, big: 1n }', accepts({})],
	...["null", "[]", "undefined"].map((value) => [`"rpc:emptyParams", ${value}`, refuses(/an object/)]),
	['"rpc:pathParams", { path: "../a", more: 1 }', accepts({ path: "../a" })],
	...["{}", "{ path: new Date() }"].map((value) => [`"rpc:pathParams", ${value}`, refuses(/path/)]),
	['"rpc:optionalPathParams", { path: undefined }', accepts({})],
	['"rpc:optionalPathParams", { path: null }', refuses(/path/)],
	['"response:ok", { ok: true, more: 1 }', accepts({ ok: true })],
	['"response:ok", { ok: 1 }', refuses(/ok: true/)],
	['"storage:key", "a.b:c-d_1"', accepts("a.b:c-d_1")],
	...["", "a b"].map((key) => [`"storage:key", "${key}"`, refuses(/key/)]),
	['"storage:value", [1]', accepts([1])],
	['"storage:value", "x".repeat(200_000)', refuses(/200,000/)],
	['"vault:path", "./a\\\\b//c/"', accepts("a/b/c")],
	...["", "/a", "a/../b", ".obsidian/a"].map((path) => [`"vault:path", "${path}"`, refuses(/path/)]),
	['"vault:path", "Private/a.md"', refuses(/does not exist/)],
	['"vault:optionalPath", undefined', accepts(undefined)],
	['"vault:optionalPath", ""', accepts("")],
	['"vault:optionalPath", ".."', refuses(/path/)],
	['"no:such", 1', refuses(/Unknown validator/)],
	["(_, data) => ({ success: true, data }), 1", accepts({ direction: "manual", validatorId: "custom:inline" })],
	[
		'{ id: "own", validate(_, it) { return { success: true, data: [this.id, it] }; } }, 1, { direction: "request" }',
		accepts(["own", { direction: "request", validatorId: "own" }]),
	],
	['() => { throw new Error("own"); }, 1', refuses("own")],
	["async () => ({ success: true }), 1", refuses(/at once/)],
].map(([args, expected]) => [`apiOf().validate(${args})`, expected]);

appTest("bad definitions throw, and validators judge", options, async (app, context) => {
	const { page } = app;
	await page.evaluate(defineAdd);
	await page.evaluate('add.permission(); add.rule(); add.global(); void add.function("a")');
	await checkRows(
		context,
		(code) => page.evaluate(`try { ${code}; ({}) } catch ({ message }) { ({ message }) }`),
		BAD_DEFINITIONS,
	);
	// A refused definition has left nothing behind.
	await page.evaluate(
		'add.permission({ id: "demo:b" }); add.rule({ id: "b" }); add.global({ name: "b" }); void add.function("b")',
	);

	await checkRows(context, (code) => page.evaluate(code), VALIDATIONS);
	const ids = await page.evaluate("apiOf().getValidatorIds()");
	assert.deepEqual(
		ids,
		[...new Set(VALIDATIONS.flatMap(([code]) => /\("(?!no:)(\w+:\w+)"/.exec(code)?.[1] ?? []))].sort(),
	);
});

appTest("how long registrations last, and what rules do", { ...options, ...AUTO_ALLOW }, async (app, context) => {
	const inPage = (code) => app.page.evaluate(`${code}; undefined`);
	const unattended = (ids, given) => app.execute(script(ids, "return 1"), { approvalMode: "skip-missing", ...given });
	const test = (name, body) =>
		context.test(name, () => body().finally(() => inPage('["other", "demo"].forEach(host.unloadPlugin)')));
	await app.page.evaluate(defineAdd);

	await test("a permission can be requested while something uses it, or if it is standalone", async () => {
		await inPage('window.permission = add.permission(); add.permission({ id: "demo:alone", standalone: true })');
		assertHas(await unattended("demo:use"), UNKNOWN);
		assertHas(await unattended("demo:alone"), gives(1));
		await inPage('window.user = add.function("a")');
		assertHas(await unattended("demo:use"), gives(1));
		await assert.rejects(inPage("permission.unregister()"), /still used/);
		await inPage("user.unregister(); user.unregister(); permission.unregister(); permission.unregister()");
		await inPage('add.permission(); add.function("a"); user.unregister(); permission.unregister()');
		assertHas(await app.execute(using("return api.demo.a(1)")), gives(1));
	});

	await test("everything ends with its plugin", async () => {
		await inPage('add.permission(); add.rule(); add.global(); add.function("a"); host.unloadPlugin("demo")');
		assertHas(await unattended("demo:use"), UNKNOWN);
		assert.deepEqual(await app.run([], "return [typeof api.demo, typeof answer]"), ["undefined", "undefined"]);
	});

	await test("a permission stays while another plugin uses it, and its owner can take it back, changed", async () => {
		await inPage('add.permission(); add.function("a", {}, "other"); host.unloadPlugin("demo")');
		assertHas(await unattended("demo:use"), gives(1));
		await assert.rejects(inPage('add.permission({}, "other")'), /already registered/);
		await inPage('add.permission({ severity: "high" })');
		assertHas(await unattended("demo:use"), { status: "permission-denied" });
		await inPage('host.unloadPlugin("demo"); host.unloadPlugin("other"); add.permission({}, "other")');
	});

	await test("a rule's wildcard keeps the last permission that it matches", async () => {
		await inPage('window.first = add.permission(); add.rule({ permissions: ["demo:*", "core:read"] })');
		await assert.rejects(inPage("first.unregister()"), /still used/);
		await inPage('add.permission({ id: "demo:b" }); first.unregister(); host.unloadPlugin("demo")');
		await inPage('add.permission({ id: "demo:b" })');
	});

	await test("a rule warns, counts against maxSeverity, and stops auto-allow unless it is low", async () => {
		const both = ["demo:use", "core:read"];
		await inPage('add.permission({ standalone: true }); window.rule = add.rule({ description: "Worse together" })');
		assertHas(await unattended("demo:use"), gives(1));
		assertHas(await unattended(both), { status: "permission-denied" });
		const permissionPolicy = { mode: "restrict", maxSeverity: "medium" };
		assertHas(await unattended(both, { permissionPolicy }), { status: "policy-error", message: /pair is high/ });
		await inPage(`apiOf().execute(${JSON.stringify(script(both, ""))})`);
		assert.equal(await app.page.locator(".gatehouse-warning").innerText(), "Worse together");
		await app.click("Cancel");
		await inPage('rule.unregister(); add.rule({ severity: "low" })');
		assertHas(await unattended(both), gives(1));
	});
});
