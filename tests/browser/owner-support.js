// What the tests of the owner's tools share.
import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { eventually } from "./support.js";

export const DATA = ".obsidian/plugins/gatehouse/data.json";
export const DAY = 24 * 60 * 60 * 1000;

export const sha256 = (text) => hash("sha256", text);

export const savedSettings = async (app) => JSON.parse(await app.read(DATA));

/** The dialog on top. */
export const dialog = (app) => app.page.locator(".modal").last();

export const settingRow = (app, name) =>
	app.page.locator(".setting-item", { has: app.page.getByText(name, { exact: true }) });

export const flip = (app, name) => settingRow(app, name).locator(".checkbox-container").click();

export async function openSettings(app) {
	await app.openSettings("gatehouse");
	await settingRow(app, "Time limit").waitFor();
}

export const closeDialog = (app) => app.page.keyboard.press("Escape");

export const noticed = (app, pattern) =>
	eventually(async () => assert.match((await app.notices()).join("\n"), pattern));

export const hasText = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));

export const hasCount = (locator, count) => eventually(async () => assert.equal(await locator.count(), count));

export const commandIds = (app) => app.page.evaluate(() => Object.keys(window.app.commands.commands));

/** The device's storage, by the keys that plugins use. */
export const deviceStorage = (app, prefix) =>
	app.page.evaluate((prefix) => {
		const keys = Object.keys(window.localStorage).filter((key) => key.includes(prefix));
		const names = keys.map((key) => key.slice(key.indexOf(prefix)));
		return Object.fromEntries(names.map((name) => [name, window.app.loadLocalStorage(name)]));
	}, prefix);

export const listFolder = (app, path) => app.page.evaluate((path) => window.app.vault.adapter.list(path), path);
