import assert from "node:assert/strict";
import {
	closeDialog,
	DATA,
	flip,
	hasCount,
	hasText,
	listFolder,
	noticed,
	openSettings,
	savedSettings,
	settingRow,
} from "./owner-support.js";
import { appTest, eventually, fence, script } from "./support.js";

const files = { "Diary/Monday.md": "secret", "Diary old/a.md": "", "Open.md": "open" };
const data = { hiddenFolders: ["Diary"] };

const read = (path) => script("vault:read", `return (await api.vault.read(${JSON.stringify(path)})).content;`);
const outcome = async (app, path = "Diary/Monday.md") => {
	const { value, code } = await app.execute(read(path));
	return value ?? code;
};
const saves = (app, key, expected) =>
	eventually(async () => assert.deepEqual((await savedSettings(app))[key], expected));
const rename = (app, from, to) =>
	app.page.evaluate(
		([from, to]) => window.app.vault.rename(window.app.vault.getAbstractFileByPath(from), to),
		[from, to],
	);

async function addFolder(app, button, typed) {
	await app.page.getByLabel(button).click();
	await app.page.keyboard.type(typed);
	await app.page.keyboard.press("Enter");
}

appTest("declaring the tab does not start the core, and opening it does", { paused: true }, async (app) => {
	const instancesAtLoad = await app.page.evaluate(async () => {
		let uses = 0;
		window.WebAssembly = new Proxy(WebAssembly, { get: (real, name) => (uses++, real[name]) });
		await window.host.loadPlugin("gatehouse");
		return uses;
	});
	assert.equal(instancesAtLoad, 0);
	await openSettings(app);
	assert.equal(await app.page.getByLabel("Time limit in seconds").inputValue(), "5");
	assert.equal(await app.read(DATA), null);
});

appTest("the time limit is typed in seconds, checked, and lifted on this device only", {}, async (app) => {
	await openSettings(app);
	const field = app.page.getByLabel("Time limit in seconds");
	await field.fill("");
	await hasText(settingRow(app, "Time limit"), /must be above 0/);
	await field.fill("9999");
	await hasText(settingRow(app, "Time limit"), /Over the limit of 600,000/);
	await field.fill("");
	await field.pressSequentially("0.25", { delay: 100 });
	await saves(app, "executionTimeoutMs", 250);
	await hasCount(app.page.locator(".setting-item-error"), 0);

	const slow = "await new Promise((resolve) => setTimeout(resolve, 1500)); return 1;";
	assert.match((await app.fail([], slow)).message, /time limit of 0.25 s/);
	const synced = await app.read(DATA);
	await flip(app, "No time limit");
	assert.equal(await app.run([], slow), 1);
	assert.equal(await app.read(DATA), synced);
});

const helperBlock = { "Note.md": fence(script("helpers:use", 'return api.path.normalize("a//b");')) };

appTest("auto-allow holds at once and after a restart, and is not synced", { files: helperBlock }, async (app) => {
	await app.show("Note.md");
	await app.shows(/needs your approval/);
	await openSettings(app);
	await flip(app, "Allow low-risk permissions without asking");
	await app.shows("a/b");
	assert.equal(await app.read(DATA), null);
	await app.restart();
	await app.show("Note.md");
	await app.shows("a/b");
});

appTest("data.json cannot switch auto-allow on", { files: helperBlock, data: { autoAllow: true } }, async (app) => {
	await app.show("Note.md");
	await app.shows(/needs your approval/);
});

appTest(
	"debug blocks can be switched off, and unknown settings are kept",
	{ files: { "Note.md": fence("return 6 * 7;", "safe-js-debug") }, data: { later: [1] } },
	async (app) => {
		await openSettings(app);
		await flip(app, "Debug blocks");
		await saves(app, "debugBlocksEnabled", false);
		await saves(app, "later", [1]);
		await closeDialog(app);
		await app.show("Note.md");
		await hasText(app.block(), /switched off/);
	},
);

appTest("a folder is hidden from the list, and un-hidden only after a question", { files }, async (app) => {
	await openSettings(app);
	await addFolder(app, "Hide a folder", "diary");
	await saves(app, "hiddenFolders", ["Diary"]);
	assert.equal(await outcome(app), "not-found");

	await app.page.getByLabel("Hide a folder").click();
	await app.page.keyboard.type("Dia");
	assert.equal(await outcome(app), "not-found");
	await closeDialog(app);

	await settingRow(app, "Diary").getByLabel("Delete").click();
	await app.click("Cancel");
	assert.equal(await outcome(app), "not-found");
	await settingRow(app, "Diary").getByLabel("Delete").click();
	await app.click("Stop hiding");
	await saves(app, "hiddenFolders", []);
	assert.equal(await outcome(app), "secret");
});

appTest("a missing folder is pointed out, and a bad name is refused", { files, data }, async (app) => {
	await openSettings(app);
	await addFolder(app, "Hide a folder", "Dairy");
	await hasText(settingRow(app, "Dairy"), /does not exist/);
	assert.doesNotMatch(await settingRow(app, "Diary").innerText(), /does not exist/);
	await addFolder(app, "Hide a folder", "../Up");
	await noticed(app, /"..\/Up" is not a path in the vault/);
	await saves(app, "hiddenFolders", ["Diary", "Dairy"]);
});

appTest("a read-only folder is read but not written", { files }, async (app) => {
	await openSettings(app);
	await addFolder(app, "Make a folder read-only", "Diary");
	await saves(app, "readOnlyFolders", ["Diary"]);
	assert.equal(await outcome(app), "secret");
	assert.equal((await app.fail("vault:modify", 'await api.vault.modify("Diary/Monday.md", "");')).code, "read-only");
});

appTest("a hidden folder stays hidden when it is renamed", { files, data }, async (app) => {
	await openSettings(app);
	await rename(app, "Diary", "Journal");
	assert.equal(await outcome(app, "Journal/Monday.md"), "not-found");
	await settingRow(app, "Journal").waitFor();
	await rename(app, "Journal", " Spaced");
	await app.restart();
	assert.equal(await outcome(app, " Spaced/Monday.md"), "not-found");
	assert.equal(await outcome(app, "Open.md"), "open");
});

appTest(
	"a hidden folder that vanishes gives a warning, and is hidden when it returns",
	{ files, data },
	async (app) => {
		assert.equal(await outcome(app), "not-found");
		await app.remove("Diary old");
		await app.remove("Diary");
		await noticed(app, /^The protected folder Diary is gone/);
		await app.write("Diary/Monday.md", "secret");
		assert.equal(await outcome(app), "not-found");
	},
);

appTest("a change from outside holds at once, and shows in the open tab", { files }, async (app) => {
	assert.equal(await outcome(app), "secret");
	await openSettings(app);
	await app.write(DATA, JSON.stringify({ ...data, executionTimeoutMs: 9000 }));
	await settingRow(app, "Diary").waitFor();
	assert.equal(await app.page.getByLabel("Time limit in seconds").inputValue(), "9");
	assert.equal(await outcome(app), "not-found");
	await app.remove(DATA);
	assert.equal(await outcome(app), "not-found");
});

appTest("a change builds on a sync that Obsidian has not reported yet", { files }, async (app) => {
	await openSettings(app);
	await app.page.evaluate(() => (window.app.plugins.getPlugin("gatehouse").onExternalSettingsChange = undefined));
	await app.write(DATA, JSON.stringify(data));
	await flip(app, "Debug blocks");
	await saves(app, "debugBlocksEnabled", false);
	await saves(app, "hiddenFolders", ["Diary"]);
});

appTest("a change that cannot be saved is reported and does not hold", { files, data }, async (app) => {
	await openSettings(app);
	await app.page.evaluate(() => {
		window.app.plugins.getPlugin("gatehouse").saveData = () => Promise.reject(new Error("The disk is full."));
	});
	await settingRow(app, "Diary").getByLabel("Delete").click();
	await app.click("Stop hiding");
	await noticed(app, /The disk is full/);
	assert.equal(await outcome(app), "not-found");
	assert.equal(await settingRow(app, "Diary").count(), 1);
});

for (const [kind, text, cause] of [
	["cut off", '{"hiddenFolders":["Dia', /EOF while parsing/],
	["ill-typed", '{"hiddenFolders":"Diary"}', /hiddenFolders: expected an array/],
	["newer", '{"version":2,"concealed":["Diary"]}', /newer version/],
]) {
	appTest(`${kind} settings open nothing, and are replaced only by a reset`, { files, data: text }, async (app) => {
		await noticed(app, cause);
		assert.equal(await outcome(app), "data-damaged");
		await openSettings(app);
		await hasText(settingRow(app, "The settings cannot be read"), cause);
		assert.ok(await app.page.getByLabel("Time limit in seconds").isDisabled());
		assert.equal(await app.page.getByLabel("Hide a folder").count(), 0);
		await flip(app, "Debug blocks");
		await rename(app, "Diary old", "Older");
		await app.restart();
		assert.equal(await app.read(DATA), text);

		await openSettings(app);
		await app.page.locator(".notice").click();
		await app.click("Reset settings");
		await app.click("Reset");
		await app.page.getByLabel("Hide a folder").waitFor();
		const [copy] = (await listFolder(app, DATA.replace("/data.json", ""))).files.filter((path) => path !== DATA);
		assert.equal(await app.read(copy), text);
		assert.equal(await outcome(app, "Open.md"), "open");
	});
}

appTest("settings that are mended from outside hold again", { files, data: "{" }, async (app) => {
	await openSettings(app);
	await app.write(DATA, JSON.stringify(data));
	await settingRow(app, "Diary").waitFor();
	assert.deepEqual([await outcome(app), await outcome(app, "Open.md")], ["not-found", "open"]);
});
