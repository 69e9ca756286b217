import assert from "node:assert/strict";
import { pluginHelpers, UNHURRIED } from "./plugin-helpers.js";
import { assertHas, gives, throws } from "./rows.js";
import { appTest, fence, script } from "./support.js";

/** Setting `window.trapAt` to an export's name makes the next call of it trap. That instance then stays broken. */
function makeTrappable() {
	window.instances = 0;
	const wrap = (instance) => {
		let isBroken = false;
		const trappable =
			(name, original) =>
			(...args) => {
				if (name === window.trapAt) [isBroken, window.trapAt] = [true, undefined];
				if (isBroken) throw new WebAssembly.RuntimeError("unreachable");
				return original(...args);
			};
		const entries = Object.entries(instance.exports).map(([name, it]) => [
			name,
			name.startsWith("core_") ? trappable(name, it) : it,
		]);
		window.instances += 1;
		return Object.defineProperty(instance, "exports", { value: Object.fromEntries(entries) });
	};
	const { instantiate, Instance } = WebAssembly;
	WebAssembly.instantiate = async (...args) => wrap(await instantiate(...args));
	WebAssembly.Instance = new Proxy(Instance, { construct: (target, args) => wrap(new target(...args)) });
}

const options = {
	files: { "a.md": "text", "Private/b.md": "", "Note.md": fence("return 7") },
	data: { ...UNHURRIED, hiddenFolders: ["Private"] },
	init: `(${pluginHelpers})(); (${makeTrappable})();`,
};

const CRASHED = throws(/core failed and has been restarted/, { code: "host-failed" });

appTest("a trap fails what is under way, and a fresh instance carries on", options, async (app, context) => {
	const { page } = app;
	await page.evaluate(() => {
		const api = window.apiOf();
		// The rule comes to depend on a permission that was registered after it.
		const first = api.registerPermission({ id: "test:first", name: "", description: "", severity: "low" });
		api.registerCompoundPermissionRule({
			id: "pair",
			permissions: ["test:*", "core:read"],
			severity: "high",
			description: "About",
		});
		window.offer("test", {
			trap: (name) => (window.trapAt = name),
			hang: (_, { signal }) => new Promise(() => window.onHang(signal)),
		});
		first.unregister();
		api.registerSandboxGlobal({ name: "answer", description: "", value: 42 });
	});
	const instances = () => page.evaluate(() => window.instances);

	async function checkRecovery(crash) {
		await app.run([], "");
		const before = await instances();
		await crash();
		const body = 'return [answer, await api.test.trap("none"), (await api.vault.exists("Private/b.md")).value]';
		assert.deepEqual(await app.run(["test:use", "vault:read"], body), [42, "none", false]);
		const permissionPolicy = { mode: "restrict", maxSeverity: "low" };
		assertHas(await app.fail(["test:use", "core:read"], "", { permissionPolicy }), { message: /pair is high/ });
		assert.equal(await instances(), before + 1);
	}

	for (const name of ["core_calls", "core_settle", "core_turn"]) {
		await context.test(`in ${name}, during two runs`, () =>
			checkRecovery(async () => {
				const [bystander, own, aborted] = await page.evaluate(
					([hang, trap]) =>
						window.allowing(async () => {
							const hanging = new Promise((resolve) => (window.onHang = resolve));
							const bystander = window.apiOf().execute(hang);
							const signal = await hanging;
							const own = await window.apiOf().execute(trap);
							return [await bystander, own, signal.aborted];
						}),
					[
						script("test:use", "await api.test.hang()"),
						script(
							["test:use", "vault:create"],
							`await api.test.trap("${name}"); await api.vault.create("late.md", "")`,
						),
					],
				);
				assertHas(bystander, CRASHED);
				assertHas(own, CRASHED);
				assert.equal(aborted, true);
				assert.equal(await app.read("late.md"), null);
			}),
		);
	}

	await context.test("in a nested call, after which the outer one does nothing more", () =>
		checkRecovery(async () => {
			await page.evaluate(() => {
				const { vault } = window.app;
				vault.getName = () => {
					delete vault.getName;
					window.trapAt = "core_query";
					return window.apiOf().validate("json:value", 1).message;
				};
			});
			const body = 'await Promise.all([api.app.getVaultName(), api.ui.notice("late")])';
			assertHas(await app.fail(["core:read", "ui:notify"], body), CRASHED);
			assert.deepEqual(await app.notices(), []);
		}),
	);

	await context.test("as a script is admitted", () =>
		checkRecovery(async () => {
			await page.evaluate('trapAt = "core_command"');
			assertHas(await app.execute("return 1"), CRASHED);
		}),
	);

	await context.test("in a registration, after which the next one starts the core at once", () =>
		checkRecovery(async () => {
			const register = 'void apiOf().registerSandboxGlobal({ name: "late", description: "", value: 1 })';
			await assert.rejects(page.evaluate(`trapAt = "core_query"; ${register}`), /core failed/);
			await page.evaluate(register);
			assertHas(await app.executeExpression("late"), gives(1));
		}),
	);

	await app.show("Note.md");
	await app.shows("7");
});

appTest("without WebAssembly, a run says what to do", { init: "delete window.WebAssembly;" }, async (app) => {
	assertHas(await app.execute("return 1"), throws(/needs WebAssembly/));
});
