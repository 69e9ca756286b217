// The pages of the settings that list approvals and stored values.
import assert from "node:assert/strict";
import { DAY, deviceStorage, dialog, hasCount, hasText, openSettings, settingRow } from "./owner-support.js";
import { appTest, fence, script } from "./support.js";

const read = (path) => script("vault:read", `return (await api.vault.read(${JSON.stringify(path)})).content;`);
const files = { "Diary/Monday.md": "secret", "Open.md": "open" };
const twoBlocks = { ...files, "Note.md": `${fence(read("Open.md"))}\n${fence(read("Diary/Monday.md"))}` };

appTest("revoking an approval brings the card back", { files: twoBlocks }, async (app) => {
	await app.show("Note.md");
	await app.approve(0);
	await app.approve(1);
	await app.shows("secret", 1);
	await openSettings(app);
	await settingRow(app, "Approvals").click();
	const items = app.page.locator(".gatehouse-shelf-item");
	await hasCount(items, 2);
	await app.page.getByPlaceholder("Search").fill("monday");
	await hasCount(items, 1);
	await app.click("Revoke", items);
	await app.click("Revoke", dialog(app));
	await hasText(dialog(app), /Nothing matches/);
	await app.shows(/needs your approval/, 1);
	await app.shows("open", 0);

	await app.click("Revoke all");
	await app.click("Revoke", dialog(app));
	await hasText(dialog(app), /No approvals/);
	await app.restart();
	await app.show("Note.md");
	await app.shows(/needs your approval/, 0);
});

appTest("stored values are removed by age, singly and by group", {}, async (app) => {
	const store = (keys) =>
		app.run(
			"storage:global-write",
			`for (const key of ${JSON.stringify(keys)}) await api.globalStorage.set(key, "<b>");`,
		);
	const sharedKeys = async () => (await app.run("storage:global-read", "return api.globalStorage.keys();")).keys.sort();
	const remove = async (button, within) => {
		await app.click(button, within);
		await app.click("Remove", dialog(app));
	};
	await store(["old"]);
	await app.page.evaluate((later) => {
		const { now } = Date;
		Date.now = () => now() + later;
	}, 31 * DAY);
	await store(["a", "b", "c"]);
	await app.run("storage:write", 'await api.storage.set("own", 1);');

	await openSettings(app);
	await settingRow(app, "Stored values").click();
	const items = app.page.locator(".gatehouse-shelf-item");
	await hasText(items.last(), /old\s+"<b>"/);
	await remove("Remove those over 30 days old");
	assert.deepEqual(await sharedKeys(), ["a", "b", "c"]);
	await remove("Remove", items.filter({ has: app.page.getByText("b", { exact: true }) }));
	assert.deepEqual(await sharedKeys(), ["a", "c"]);
	await remove("Remove these 2");
	assert.deepEqual(await sharedKeys(), []);
	await hasText(items, /^own/);
});

appTest(
	"damaged stored values are named, and can be cleared",
	{ localStorage: { "gatehouse:values:3": "{" } },
	async (app) => {
		await openSettings(app);
		await settingRow(app, "Stored values").click();
		await hasText(dialog(app), /"values:3" is damaged/);
		await app.click("Remove all");
		await app.click("Remove", dialog(app));
		await hasText(dialog(app), /No stored values/);
		assert.deepEqual(await deviceStorage(app, "gatehouse:values"), {});
	},
);
