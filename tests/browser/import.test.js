import assert from "node:assert/strict";
import { commandIds, DATA, deviceStorage, dialog, hasText, noticed, savedSettings, sha256 } from "./owner-support.js";
import { appTest, eventually, fence, script } from "./support.js";

const THEIR_DATA = ".obsidian/plugins/safe-js/data.json";
const VALUES = "safe-js:script-storage:v1:";

const BLOCK = script(
	["storage:read", "storage:global-read"],
	'return [(await api.storage.get("own")).value.n, (await api.globalStorage.get("city")).value].join();',
);
const GREETER = script("ui:notify", 'await api.ui.notice("Good morning");');
const FROM_PLUGIN = script("core:read", "return 1;");

const approval = (codeHash, permissions, callerPluginId) => [
	`safe-js:permissions:v1:${callerPluginId ? `${encodeURIComponent(callerPluginId)}:` : ""}${codeHash}`,
	{ codeHash, permissions, callerPluginId, updatedAt: 1 },
];
const approvals = [
	approval(sha256(BLOCK), ["storage:global-read", "storage:read"]),
	approval(sha256(GREETER), ["ui:notify"]),
	approval(sha256(FROM_PLUGIN), ["core:read"], "@my plugin"),
	approval("fnv1a-0badc0de", ["vault:delete"]),
];
const localStorage = {
	...Object.fromEntries([...approvals, approval(sha256("not in the index"), ["vault:modify"])]),
	"safe-js:settings:v1:__index": approvals.map(([key]) => key),
	[`${VALUES}__index`]: { keys: { city: { updatedAt: 1 }, erased: { updatedAt: 1 } } },
	[`${VALUES}city`]: "Oslo",
	[`${VALUES}__scopes`]: { scopes: [sha256(BLOCK)] },
	[`${VALUES}scoped:${sha256(BLOCK)}:__index`]: { keys: { own: { updatedAt: 1 } } },
	[`${VALUES}scoped:${sha256(BLOCK)}:own`]: { n: 7 },
};
const files = {
	"Note.md": fence(BLOCK),
	"greet.js": GREETER,
	[THEIR_DATA]: JSON.stringify({ scripts: [{ id: "hello", name: "Greet", path: "greet.js", runOnStartup: true }] }),
};

async function carryOut(app) {
	await app.command("gatehouse:import-safe-js");
	await app.click("Import");
	await noticed(app, /Imported/);
}

appTest("the import shows what it will take, and takes nothing if cancelled", { files, localStorage }, async (app) => {
	await app.command("gatehouse:import-safe-js");
	await hasText(
		dialog(app),
		/1 vault script\s+greet.js \(runs at start-up\)\s+3 approvals[^]*plugin @my plugin: core:read\s+2 stored values\s+city \(shared\)\s+own/,
	);
	await app.click("Cancel");
	assert.deepEqual(await deviceStorage(app, "gatehouse:"), {});
	assert.equal(await app.read(DATA), null);
});

appTest("imported blocks and scripts run unasked, and find their values", { files, localStorage }, async (app) => {
	const theirs = await deviceStorage(app, "safe-js:");
	await app.show("Note.md");
	await app.shows(/needs your approval/);
	await carryOut(app);
	await app.shows("7,Oslo");
	assert.ok((await commandIds(app)).includes("gatehouse:run-script-hello"));
	const fromPlugin = await app.page.evaluate((code) => {
		const { api } = window.app.plugins.getPlugin("gatehouse");
		return api.forPlugin(window.host.makePlugin("@my plugin")).execute(code);
	}, FROM_PLUGIN);
	assert.equal(fromPlugin.value, 1);

	await app.restart();
	await noticed(app, /Good morning/);
	assert.deepEqual(await deviceStorage(app, "safe-js:"), theirs);
	assert.equal(await app.read(THEIR_DATA), files[THEIR_DATA]);
});

appTest("a second import keeps what has changed since", { files, localStorage }, async (app) => {
	await carryOut(app);
	await app.run("storage:global-write", 'await api.globalStorage.set("city", "Rome");');
	await app.command("gatehouse:import-safe-js");
	await noticed(app, /nothing on this device that Gatehouse lacks/);
	await app.show("Note.md");
	await app.shows("7,Rome");
	assert.equal((await savedSettings(app)).scripts.length, 1);
});

appTest(
	"on a second device, the synced script list is not doubled",
	{ files, localStorage, data: files[THEIR_DATA] },
	async (app) => {
		await carryOut(app);
		await noticed(app, /Imported 3 approvals, 2 stored values\./);
		assert.equal(await app.read(DATA), files[THEIR_DATA]);
	},
);

appTest(
	"Safe JS's damaged data.json is named, and the rest is taken",
	{ files: { ...files, [THEIR_DATA]: "{" }, localStorage },
	async (app) => {
		await app.command("gatehouse:import-safe-js");
		await hasText(dialog(app), /vault scripts is left out. Safe JS's data.json/);
		await app.click("Import");
		await noticed(app, /Imported 3 approvals, 2 stored values\./);
	},
);

appTest("the import does not overwrite damaged settings", { files, localStorage, data: "{" }, async (app) => {
	await noticed(app, /cannot read its settings/);
	await app.command("gatehouse:import-safe-js");
	await eventually(async () => assert.equal((await app.notices()).length, 2));
	assert.match((await app.notices())[1], /cannot read its settings/);
	assert.equal(await app.read(DATA), "{");
});

appTest("without Safe JS there is nothing to import, and no warning", {}, async (app) => {
	await app.command("gatehouse:import-safe-js");
	await noticed(app, /^Safe JS has nothing on this device that Gatehouse lacks\.$/);
});

for (const takesFence of [true, false]) {
	appTest(
		`both plugins being on is said once, whoever has the fence (${takesFence ? "Safe JS" : "Gatehouse"})`,
		{ paused: true },
		async (app) => {
			await app.page.evaluate(async (takesFence) => {
				const other = window.host.makePlugin("safe-js");
				if (takesFence) other.registerMarkdownCodeBlockProcessor("safe-js", () => {});
				await window.host.start();
			}, takesFence);
			assert.equal(await app.run([], "return 1;"), 1);
			const notices = await app.notices();
			assert.equal(notices.length, 1);
			assert.match(notices[0], /both switched on.*Switch Safe JS off/);
		},
	);
}
