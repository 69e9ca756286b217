import assert from "node:assert/strict";
import {
	closeDialog,
	commandIds,
	DATA,
	dialog,
	flip,
	hasText,
	noticed,
	openSettings,
	savedSettings,
	settingRow,
} from "./owner-support.js";
import { appTest, eventually, script } from "./support.js";

const files = { "lib/answer.js": "return 6*7", "Note.md": "" };
const data = { scripts: [{ id: "answer", name: "Answer", path: "lib/answer.js" }] };

const hasCommands = (app, ids) =>
	eventually(async () => {
		const own = (await commandIds(app)).map((id) => id.split("gatehouse:run-script-")[1]);
		assert.deepEqual(own.filter(Boolean), ids);
	});

async function run(app, id) {
	await eventually(async () => assert.ok((await commandIds(app)).includes(`gatehouse:run-script-${id}`)));
	await app.command(`gatehouse:run-script-${id}`);
}

const field = (app, name) => dialog(app).getByLabel(name, { exact: true });

async function startHere(app, name) {
	await app.click("Edit", settingRow(app, name));
	await flip(app, "Run at start-up");
	await app.click("Save");
	await hasText(settingRow(app, name), /runs at start-up(?!,)/);
}

appTest("commands follow the list without a restart", { files }, async (app) => {
	await openSettings(app);
	await app.page.getByLabel("Add a vault script").click();
	await field(app, "File").fill(" lib\\answer.js");
	await app.click("Save");
	await hasCommands(app, ["lib-answer"]);
	await run(app, "lib-answer");
	await hasText(dialog(app), /^answer\s+42$/);
	await closeDialog(app);

	await app.click("Edit");
	await field(app, "Name").fill("<i>Deep</i> thought");
	await field(app, "File").fill("lib/other.js");
	await app.click("Save");
	await hasText(settingRow(app, "<i>Deep</i> thought"), /This file does not exist/);
	const name = await app.page.evaluate(() => window.app.commands.findCommand("gatehouse:run-script-lib-answer").name);
	assert.equal(name, "Gatehouse: Run <i>Deep</i> thought");
	await run(app, "lib-answer");
	await noticed(app, /thought: "lib\/other.js" does not exist/);

	await app.page.getByLabel("Delete").click();
	await hasCommands(app, []);
	await app.write(DATA, JSON.stringify(data));
	await hasCommands(app, ["answer"]);
});

appTest("a bad path is refused in the dialog", { files, data }, async (app) => {
	await openSettings(app);
	await app.page.getByLabel("Add a vault script").click();
	for (const [path, cause] of [
		["", /Enter the path/],
		["Note.md", /is not a .js file/],
		["../a.js", /is not a path in the vault/],
		["lib//answer.js", /already in the list/],
	]) {
		await field(app, "File").fill(path);
		await app.click("Save");
		await hasText(dialog(app), cause);
	}
	assert.deepEqual(await savedSettings(app), data);
});

appTest("the file is read for each run, and no output or a failure gives a notice", { files, data }, async (app) => {
	await app.write("lib/answer.js", 'return "";');
	await run(app, "answer");
	await noticed(app, /Answer has finished/);
	await app.write("lib/answer.js", "const r = null;\nreturn r.size;");
	await run(app, "answer");
	await noticed(app, /Answer: TypeError.*\(lib\/answer.js, line 2\)/);
	assert.equal(await app.page.locator(".modal").count(), 0);
});

const writer = script("vault:modify", 'await api.vault.append("Note.md", "x"); console.log("logged"); return "done";');

appTest(
	"a script is reviewed, and its result offers Undo",
	{ files: { ...files, "lib/answer.js": writer }, data },
	async (app) => {
		await run(app, "answer");
		await app.click("Cancel");
		await noticed(app, /was not allowed/);
		await run(app, "answer");
		await app.click("Allow");
		await hasText(dialog(app), /^Answer\s+logged\s+done/);
		assert.equal(await app.read("Note.md"), "x");
		await app.click("Undo");
		await noticed(app, /was undone/);
		assert.equal(await app.read("Note.md"), "");
	},
);

appTest(
	"a script in a hidden folder does not run",
	{ files, data: { ...data, hiddenFolders: ["lib"] } },
	async (app) => {
		await run(app, "answer");
		await noticed(app, /does not exist/);
	},
);

const atStartup = {
	files: {
		"Note.md": "",
		"ask.js": script("vault:read", "return 1;"),
		"fail.js": 'throw new Error("Oh no");',
		"write.js": writer,
	},
	data: { scripts: ["ask", "fail", "write"].map((id) => ({ id, path: `${id}.js`, runOnStartup: true })) },
};

appTest("start-up scripts need this device's word, and never prompt", atStartup, async (app) => {
	await run(app, "write");
	await app.click("Allow");
	await hasText(dialog(app), /done/);
	await app.restart();
	await noticed(app, /write did not run at start-up/);
	assert.equal(await app.read("Note.md"), "x");

	await openSettings(app);
	await hasText(settingRow(app, "write"), /not on this device/);
	await app.click("Edit", settingRow(app, "write"));
	await field(app, "Name").fill("Write");
	await app.click("Save");
	await hasText(settingRow(app, "Write"), /not on this device/);
	for (const name of ["ask", "fail", "Write"]) await startHere(app, name);
	await app.restart();
	await eventually(async () => assert.equal(await app.read("Note.md"), "xx"));
	assert.deepEqual(await app.notices(), [
		"ask: The script has not been approved on this device.",
		"fail: Oh no (fail.js, line 1)",
	]);
	assert.equal(await app.page.locator(".modal").count(), 0);
});

appTest("a vault script runs on a phone, which has no Node", { files, data, mobile: true }, async (app) => {
	const node = await app.page.evaluate(() => ["require", "process", "Buffer"].filter((name) => name in window));
	assert.deepEqual(node, []);
	await run(app, "answer");
	await hasText(dialog(app), /^Answer\s+42$/);
});

appTest(
	"without WebAssembly, the command and the settings name Lockdown Mode",
	{ files, data, mobile: true, init: () => delete window.WebAssembly },
	async (app) => {
		await noticed(app, /Lockdown Mode/);
		await run(app, "answer");
		await noticed(app, /Lockdown Mode.*\n.*Lockdown Mode/);
		await app.openSettings("gatehouse");
		await hasText(dialog(app), /Lockdown Mode/);
	},
);
