// Replies that cross early, or in parts.
import assert from "node:assert/strict";
import { pluginHelpers, UNHURRIED } from "./plugin-helpers.js";
import { appTest, eventually } from "./support.js";

const options = { init: pluginHelpers, data: UNHURRIED };

const NOTES = Object.fromEntries(
	["A", "B", "Hidden"].flatMap((folder) => Array.from({ length: 40 }, (_, n) => [`${folder}/${n + 10}.md`, "old"])),
);

/** Reads `A/` in turn. `interruption` runs once reading ahead is well under way, and `A/31.md` is next. */
const walk = (interruption, read = "(await api.vault.read(path)).content") => `
	const seen = {};
	for (const { path, type } of (await api.vault.list()).files) {
		if (type !== "file") continue;
		seen[path] = await (async () => ${read})().catch((error) => error.code);
		if (path === "A/30.md") { ${interruption} }
	}
	return seen;`;

appTest(
	"reading ahead never gives stale data",
	{ ...options, files: NOTES, data: { ...UNHURRIED, hiddenFolders: ["Hidden"] } },
	async (app, context) => {
		const { page } = app;
		await page.evaluate(() => {
			const { vault } = window.app;
			const { cachedRead } = vault;
			window.reads = [];
			vault.cachedRead = (file) => (window.reads.push(file.path), cachedRead.call(vault, file));
			// A notice is the script's cue to the outside, since it does not drop what was read ahead.
			new MutationObserver(() => {
				const notice = document.querySelector(".notice");
				notice?.remove();
				if (notice) window.outside().then(() => vault.adapter.write("done.txt", ""));
			}).observe(document.body, { childList: true, subtree: true });
		});
		const permissions = ["vault:read", "vault:modify", "vault:delete", "metadata:read", "ui:notify"];
		const OUTSIDE = 'await api.ui.notice("now"); while (!(await api.vault.readFresh("done.txt").catch(() => false)));';
		const outside = (code) => page.evaluate(`window.outside = async () => { ${code} }; undefined`);
		const test = (name, body) =>
			context.test(name, async () => {
				await app.write("A/31.md", "old");
				if ((await app.read("done.txt")) !== null) await app.remove("done.txt");
				await body();
			});
		const next = async (...args) => (await app.run(permissions, walk(...args)))["A/31.md"];

		await test("it does read ahead, within the scope and outside hidden folders", async () => {
			await app.run("vault:read", walk("return;"));
			assert.ok((await page.evaluate("reads.splice(0)")).includes("A/31.md"));
			const inA = Object.keys(NOTES).filter((path) => path.startsWith("A/"));
			assert.deepEqual(Object.keys(await app.run("vault:read A/", walk(""))), inA);
			assert.deepEqual(await page.evaluate("reads.splice(0)"), inA);
			const seen = await app.run(
				["vault:read", "metadata:read A/"],
				walk("", "(await api.metadata.getFileCache(path)) && 1"),
			);
			assert.deepEqual([seen["A/49.md"], seen["B/10.md"], seen["Hidden/10.md"]], [1, "out-of-scope", undefined]);
		});
		await test("after the script's own write", async () =>
			assert.equal(await next('await api.vault.modify("A/31.md", "new");'), "new"));
		await test("after its own deletion", async () =>
			assert.equal(await next('await api.fileManager.trashFile("A/31.md");'), "not-found"));
		await test("after its own write, for metadata", async () => {
			const tags = await next(
				'await api.vault.modify("A/31.md", "#new");',
				"(await api.metadata.getAllTags(path)).tags",
			);
			assert.deepEqual(tags, ["#new"]);
		});
		await test("after a write from outside", async () => {
			await outside('host.write({ path: "A/31.md", text: "new" })');
			assert.equal(await next(OUTSIDE), "new");
		});
		await test("after a write from outside, while the script was too busy to hear of it", async () => {
			await outside('await app.vault.modify(app.vault.getFileByPath("A/31.md"), "new"); window.writtenAt = Date.now()');
			const busy = `api.ui.notice("now"); await 0; seen.busyUntil = Date.now() + 500; while (Date.now() < seen.busyUntil);`;
			const seen = await eventually(async () => {
				await app.write("A/31.md", "old");
				const seen = await app.run(permissions, walk(busy));
				// On a loaded machine the write can come too late to prove anything.
				assert.ok((await page.evaluate("writtenAt")) < seen.busyUntil);
				return seen;
			});
			assert.equal(seen["A/31.md"], "new");
		});
		await test("after its folder has been hidden", async () => {
			await outside(`host.write({ path: ".obsidian/plugins/gatehouse/data.json", text: '{"hiddenFolders":["A"]}' });
			await app.plugins.getPlugin("gatehouse").onExternalSettingsChange()`);
			assert.equal(await next(OUTSIDE), "not-found");
		});
	},
);

appTest(
	"a huge reply crosses whole, and the calls behind it take effect in order",
	{ ...options, files: { "a.md": "a".repeat(1e6), "b.md": "b".repeat(1e6 + 1), "log.md": "" } },
	async (app) => {
		const reads = 'Array.from({ length: 60 }, (_, n) => api.vault.read(n % 3 ? "a.md" : "b.md"))';
		const seen = await app.run("vault:read", `return (await Promise.all(${reads})).map((it) => it.content.length)`);
		assert.deepEqual(
			seen,
			Array.from({ length: 60 }, (_, n) => (n % 3 ? 1e6 : 1e6 + 1)),
		);

		const neverListens = `${reads};
			for (const n of [1, 2, 3]) {
				await 0; await 0;
				for (const end = Date.now() + 100; Date.now() < end; );
				api.vault.append("log.md", String(n));
			}`;
		await app.run(["vault:read", "vault:modify"], neverListens);
		assert.equal(await app.read("log.md"), "123");
	},
);
