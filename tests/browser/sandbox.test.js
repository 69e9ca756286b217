import assert from "node:assert/strict";
import { pluginHelpers, UNHURRIED } from "./plugin-helpers.js";
import { assertHas, checkRows, gives, throws } from "./rows.js";
import { appTest, eventually, script } from "./support.js";

const options = { init: pluginHelpers, data: UNHURRIED };

const walls = (app) =>
	app.page.evaluate(() => window.app.plugins.getPlugin("gatehouse").services.runner.sandbox.walls());
const pause = (milliseconds) => `await new Promise((end) => setTimeout(end, ${milliseconds}));`;

const POWERS = `require process app module global Buffer window self document fetch XMLHttpRequest WebSocket Worker
	importScripts postMessage indexedDB navigator location WebAssembly SharedArrayBuffer Atomics WeakRef
	FinalizationRegistry URL.createObjectURL`.split(/\s+/);

const FIND_POWERS = `
	const scopes = [(0, eval), (text) => Function("return " + text)(), (text) => new Compartment().evaluate(text)];
	const isThere = (name) => (scope) => { try { return scope(name) !== undefined; } catch { return false; } };
	return ${JSON.stringify(POWERS)}.filter((name) => scopes.some(isThere(name)));`;

const NO_POWERS = [
	["return [typeof require, typeof process, typeof app]", gives(["undefined", "undefined", "undefined"])],
	[FIND_POWERS, gives([])],
	['return api.vault.read.constructor("return this")()', throws(/not a valid constructor/)],
	['return (async () => {}).constructor("return self")()', throws(/not a valid constructor/)],
];

/** Lists what one run could write on and the next could read. A fresh object's prototypes are shared too. */
const FIND_UNFROZEN = `
	const own = new Set([globalThis, Function, globalThis.eval, Compartment]);
	const samples = [new URLSearchParams().keys(), new Intl.Segmenter().segment("a"), new Intl.Segmenter().segment("a")[Symbol.iterator](),
		"a".matchAll(/a/g), [].values().map((it) => it), Iterator.from({ next() {} }), new Map().keys(), async function* () {},
		utils.now(), await api.vault.read("a").catch((it) => it), await (async () => atob("*"))().catch((it) => it)];
	const found = new Map([[globalThis, "globalThis"], ...samples.map((it, index) => [Object.getPrototypeOf(it), "sample" + index])]);
	const add = (value, path) => Object(value) === value && !found.has(value) && found.set(value, path);
	add(Temporal, "Temporal");
	for (const [holder, path] of found) {
		add(Object.getPrototypeOf(holder), path + ".__proto__");
		for (const key of Reflect.ownKeys(holder)) {
			const { value, get, set } = Reflect.getOwnPropertyDescriptor(holder, key);
			for (const member of [value, get, set]) add(member, path + "." + String(key));
		}
	}
	return [found.size > 1000, [...found].filter(([it]) => !own.has(it) && !Object.isFrozen(it)).map(([, path]) => path)];`;

appTest("the walls stand, also where workers have Node", { ...options, nodeInWorkers: true }, async (app, context) => {
	await checkRows(context, app.execute, [...NO_POWERS, [FIND_UNFROZEN, gives([true, []])]]);
	assertHas(await walls(app), {
		inFrame: true,
		isolated: true,
		lockedDown: true,
		leftOver: [],
		nodeFound: /require,process/,
	});
});

function refuseWorkersInFrames() {
	if (window === top) return;
	window.Worker = function () {
		throw new Error("This frame cannot start a worker.");
	};
}

appTest(
	"a cleaned plain worker stands in if the frame has none",
	{ data: UNHURRIED, nodeInWorkers: true, init: refuseWorkersInFrames },
	async (app, context) => {
		await checkRows(context, app.execute, [
			...NO_POWERS,
			["for (;;) {}", { status: "timeout" }, { timeoutMs: 50 }],
			["return 1", gives(1)],
		]);
		assertHas(await walls(app), {
			inFrame: false,
			isolated: false,
			lockedDown: true,
			leftOver: [],
			nodeFound: /require,process/,
		});
		assert.equal(await app.page.locator("iframe").count(), 0);
	},
);

appTest("with no worker at all, a run says so", { init: "delete window.Worker;" }, async (app) => {
	for (const code of ["return 1", "return 2"])
		assertHas(await app.execute(code), throws(/no Web Worker could be started/));
});

function delayFrames() {
	const { setInterval } = window;
	let beats = 0;
	// The frame's heartbeat is made fast, and the frame's load is hidden until it has beaten many times.
	window.setInterval = (beat, delay) =>
		delay === 250 && beats === 0 ? setInterval(() => beats++ < 100 && beat(), 1) : setInterval(beat, delay);
	document.addEventListener(
		"load",
		(event) => {
			if (!event.isTrusted || event.target.tagName !== "IFRAME") return;
			event.stopPropagation();
			const { target } = event;
			const wait = setInterval(() => beats > 100 && (clearInterval(wait), target.dispatchEvent(new Event("load"))), 5);
		},
		true,
	);
}

appTest("a frame that is slow to load is not given up", { data: UNHURRIED, init: delayFrames }, async (app) => {
	assert.equal(await app.run([], "return 1"), 1);
	assertHas(await walls(app), { inFrame: true });
});

appTest("a run ends whole", { ...options, files: { "log.md": "" } }, async (app, context) => {
	const { page } = app;
	await page.evaluate(() =>
		window.offer("test", { stop: () => window.stopper.abort(), hang: () => new Promise(() => {}) }),
	);
	const writer = (body) => script(["vault:read", "vault:create", "vault:modify", "test:use"], body);
	const stoppable = (body) =>
		page.evaluate((code) => {
			const { signal } = (window.stopper = new AbortController());
			return window.allowing(() => window.apiOf().execute(code, { signal }));
		}, writer(body));
	/** Gives whatever was left behind the time to show, in a run that may get the same worker. */
	const letTimePass = async () =>
		assertHas(await app.execute(writer(`${pause(200)} return typeof left`)), gives("undefined"));

	for (const [name, body] of [
		["a global", "globalThis.left = 1;"],
		[
			"a timer",
			'setTimeout(() => api.vault.create("left.md", ""), 50); setInterval(() => api.vault.create("left.md", ""));',
		],
		["a reply", 'api.vault.read("log.md").then(() => api.vault.create("left.md", ""));'],
		["promises", '(async () => { for (let n = 0; n < 1000; n++) await 0; api.vault.create("left.md", ""); })();'],
		["endless promises", "(async () => { for (;;) await 0; })();"],
	]) {
		await context.test(`it leaves nothing for the next: ${name}`, async () => {
			assertHas(await app.execute(writer(body)), gives(null));
			await letTimePass();
			assert.equal(await app.read("left.md"), null);
		});
	}

	await context.test("calls that were not awaited take effect, in order, also after a throw", async () => {
		const append = 'for (const n of [1, 2, 3]) api.vault.append("log.md", `${n}`);';
		assertHas(await app.execute(writer(append)), gives(null));
		assertHas(await app.execute(writer(`${append} throw "end"`)), throws("end"));
		assert.equal(await app.read("log.md"), "123123");
	});

	await context.test("a call that outlasts the limit hides no error, and is reported if it may be a change", (inner) =>
		checkRows(inner, app.execute, [
			[writer('api.test.hang(); throw "own"'), throws("own"), { timeoutMs: 2000 }],
			[writer("api.test.hang(); return 1"), { status: "timeout" }, { timeoutMs: 200 }],
		]),
	);

	for (const [name, status, run] of [
		[
			"times out",
			"timeout",
			() => app.execute(writer('for (;;) await api.vault.append("log.md", ".");'), { timeoutMs: 200 }),
		],
		[
			"is cancelled while it computes",
			"cancelled",
			() => stoppable('api.test.stop(); for (let n = 0; ; n++) if (n % 1e4 === 0) api.vault.append("log.md", ".");'),
		],
	]) {
		await context.test(`no write lands after a run ${name}`, async () => {
			assertHas(await run(), { status });
			const atEnd = await app.read("log.md");
			await letTimePass();
			assert.equal(await app.read("log.md"), atEnd);
		});
	}

	await context.test("writes that were waiting their turn are dropped", async () => {
		await app.write("log.md", "");
		const body =
			'api.test.stop(); await Promise.all(Array.from({ length: 400 }, () => api.vault.append("log.md", ".")))';
		assertHas(await stoppable(body), { status: "cancelled" });
		await letTimePass();
		assert.equal(await app.read("log.md"), "");
	});
});

appTest("stuck scripts hold up no other", options, async (app) => {
	const order = await app.page.evaluate(async () => {
		const stopper = new AbortController();
		const order = [];
		const run = async (code) =>
			order.push((await window.apiOf().execute(code, { signal: stopper.signal, timeoutMs: null })).status);
		const stuck = ["for (;;) {}", "for (;;) await 0;", ...Array(3).fill("await new Promise(() => {})")].map(run);
		await run("return 7");
		stopper.abort();
		await Promise.all(stuck);
		order.push((await window.apiOf().execute("return 8")).status);
		return order;
	});
	assert.deepEqual(order, ["success", ...Array(5).fill("cancelled"), "success"]);
});

/** The frame's workers get their port, and so can start, only after twice the time limit below. */
function delayWorkers() {
	const { postMessage } = Worker.prototype;
	Worker.prototype.postMessage = function (...args) {
		setTimeout(() => postMessage.apply(this, args), 4000);
	};
}

appTest("waiting for a worker is not run time", { init: delayWorkers }, async (app) => {
	assertHas(await app.execute("return 1", { timeoutMs: 2000 }), gives(1));
});

appTest("unloading the plugin ends everything", { ...options, files: { "log.md": "" } }, async (app) => {
	const { page } = app;
	const writer = script("vault:modify", 'for (;;) await api.vault.append("log.md", ".");');
	await page.evaluate((code) => {
		const api = (window.oldApi = window.apiOf());
		window.registration = api.registerSandboxGlobal({ name: "a", description: "", value: 1 });
		window.runs = [code, "for (;;) {}"].map((it) => api.execute(it));
	}, writer);
	await app.click("Allow once");
	await eventually(async () => assert.notEqual(await app.read("log.md"), ""));
	await page.evaluate(() => void window.runs.push(window.oldApi.execute("// @permission core:read")));
	await page.locator(".gatehouse-review").waitFor();

	const statuses = await page.evaluate(async () => {
		window.host.unloadPlugin("gatehouse");
		window.registration.unregister();
		window.runs.push(window.oldApi.execute("return 1"));
		return (await Promise.all(window.runs)).map(({ status }) => status);
	});
	assert.deepEqual(statuses, Array(4).fill("cancelled"));
	const atEnd = await app.read("log.md");
	await eventually(async () => assert.equal(await page.locator("iframe, .modal").count(), 0));
	await eventually(() => assert.deepEqual(page.workers(), []));

	await page.evaluate(() => window.host.loadPlugin("gatehouse"));
	assert.equal(await app.run([], "return typeof a"), "undefined");
	assert.equal(await app.read("log.md"), atEnd);
});

appTest("a frame that is lost fails its runs, and a new one takes over", options, async (app) => {
	await app.page.evaluate(() => window.offer("test", { removeFrame: () => document.querySelector("iframe").remove() }));
	assertHas(
		await app.fail("test:use", "await api.test.removeFrame(); await new Promise(() => {})"),
		throws(/sandbox stopped/),
	);
	assert.equal(await app.run([], "return 1"), 1);
	assertHas(await walls(app), { inFrame: true });
});

/** In the frame: ends the worker whose number the page posts, and reports that as the browser would. */
function killWorkersOnRequest() {
	if (window === top) return;
	const workers = [];
	window.Worker = new Proxy(Worker, { construct: (target, args) => workers[workers.push(new target(...args)) - 1] });
	addEventListener("message", ({ data }) => {
		if (typeof data !== "number") return;
		workers[data].dispatchEvent(new ErrorEvent("error"));
		workers[data].terminate();
	});
}

appTest(
	"a worker that dies fails its own run, and no other",
	{ ...options, init: `(${pluginHelpers})(); (${killWorkersOnRequest})();` },
	async (app) => {
		const [victim, bystander] = await app.page.evaluate(
			(code) =>
				window.allowing(async () => {
					let arrive;
					window.offer("test", { wait: () => new Promise((resume) => arrive(resume)) });
					const start = () =>
						new Promise((started) => {
							const ended = window.apiOf().execute(code);
							arrive = (resume) => started({ ended, resume });
						});
					const [victim, bystander] = [await start(), await start()];
					victim.resume(null);
					document.querySelector("iframe").contentWindow.postMessage(0, "*");
					const died = await victim.ended;
					bystander.resume(7);
					return [died, await bystander.ended];
				}),
			script("test:use", "return (await api.test.wait()) ?? new Promise(() => {})"),
		);
		assertHas(victim, throws(/sandbox stopped/));
		assertHas(bystander, gives(7));
		assert.equal(await app.run([], "return 1"), 1);
	},
);
