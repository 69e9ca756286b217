// The built plugin on a real folder, with agents that reach it through the real program and a real socket.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, withApp } from "../browser/support.js";
import { connect, makeVault } from "./support.js";

/** What the private folder says of each vault's link. */
export const addresses = ({ gatehouseHome }) =>
	readdirSync(gatehouseHome)
		.filter((name) => name.endsWith(".json"))
		.map((name) => join(gatehouseHome, name))
		.map((file) => ({ file, ...JSON.parse(readFileSync(file, "utf8")) }));

export const untilLinked = (agent) =>
	eventually(async () => assert.equal((await agent.call("status")).channel, "companion"));

/** Beside the options of tests/host/driver.js there are the agent's `flags`. */
export function withLinkedApp({ files, flags, realFolder = makeVault(files), ...options }, body) {
	return withApp({ ...options, realFolder }, async (app) => {
		const addAgent = (flags) => connect(realFolder, flags, { GATEHOUSE_HOME: app.gatehouseHome });
		await untilLinked(await addAgent());
		const dialog = app.page.locator(".gatehouse-review");
		const select = (from, to = from) =>
			app.page.evaluate(
				(ends) => {
					const { editor } = window.app.workspace.activeEditor;
					editor.setSelection(...ends.map((end) => editor.offsetToPos(end)));
				},
				[from, to],
			);
		const editorText = () => app.page.evaluate(() => window.app.workspace.activeEditor.editor.getValue());
		/** Types at the end of the note, and leaves that unsaved for as long as the test takes. */
		async function typeInto(path, text) {
			await app.edit(path);
			await app.page.evaluate(() => {
				const view = window.app.workspace.activeEditor;
				view.requestSave = Object.assign(() => {}, { cancel() {} });
			});
			await select((await editorText()).length);
			await app.page.keyboard.type(text);
		}
		await body({ ...app, vault: realFolder, addAgent, dialog, select, editorText, typeInto }, await addAgent(flags));
	});
}

export const linkedTest = (name, options, body) => test(name, () => withLinkedApp(options, body));
