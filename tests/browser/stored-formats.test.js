// Version 1 of each stored format, spelled out. People's devices hold these, so never change one to pass the test.
import assert from "node:assert/strict";
import { closeDialog, dialog, hasText, noticed, openSettings, settingRow } from "./owner-support.js";
import { appTest, eventually, fence, script } from "./support.js";

const data = `{
	"version": 1,
	"hiddenFolders": ["Diary"],
	"readOnlyFolders": ["Archive"],
	"debugBlocksEnabled": false,
	"executionTimeoutMs": 12000,
	"scripts": [{ "id": "greet", "name": "Greet", "path": "greet.js", "runOnStartup": true }]
}`;

const BLOCK = `// @permission storage:read
// @permission storage:global-read
return [(await api.storage.get("own")).value, (await api.globalStorage.get("city")).value].join();`;
const HASH = "fbb36e582d017299a575050fd94ca91289f8eb78bd3a6ac376cb6c9b507b519d";

const localStorage = {
	"gatehouse:preferences": `{"version":1,"data":{"autoAllow":true,"noTimeLimit":true,"startupScripts":["greet.js"]}}`,
	"gatehouse:running": `{"version":1,"data":["f58b7c3af621b52a2bb7dc67d4491f9ab6c6d16e3cfa1e46e670ff4f9a301fdc"]}`,
	"gatehouse:approvals:40": `{"version":1,"data":{"${HASH}:":{
		"permissions":["storage:global-read","storage:read"],"updatedAt":1700000000000,"place":"Note.md",
		"texts":[{"module":null,"source":${JSON.stringify(BLOCK)}}]}}}`,
	"gatehouse:values:9": `{"version":1,"data":{"${HASH}/own":{"value":7,"updatedAt":1700000000000.001}}}`,
	"gatehouse:values:18": `{"version":1,"data":{"shared/city":{"value":"Oslo","updatedAt":1700000000000}}}`,
};

const files = {
	"Note.md": `${fence(BLOCK)}\n${fence("return 1;")}\n${fence("return 2;", "safe-js-debug")}`,
	"greet.js": script("ui:notify", 'await api.ui.notice("Good morning");'),
	"Diary/a.md": "",
	"Archive/a.md": "",
};

appTest("version 1 of data.json and of the device's documents opens", { files, data, localStorage }, async (app) => {
	await noticed(app, /^Good morning$/);
	await app.show("Note.md");
	await app.shows("7,Oslo");
	await app.block(1).getByRole("button", { name: "Run" }).waitFor();
	await hasText(app.block(2), /switched off/);

	await openSettings(app);
	assert.equal(await app.page.getByLabel("Time limit in seconds").inputValue(), "12");
	assert.equal(await settingRow(app, "No time limit").locator(".is-enabled").count(), 1);
	await hasText(dialog(app), /Hidden folders[^]*Diary[^]*Read-only folders[^]*Archive[^]*Greet/);
	await settingRow(app, "Approvals").click();
	await hasText(dialog(app), /Note.md\s+return \[/);
	await closeDialog(app);
	assert.equal((await app.fail("vault:read", 'await api.vault.read("Diary/a.md");')).code, "not-found");
});

const ENTRY = `.trash/gatehouse/${Date.now()}-0123abcd`;
const JOURNAL = `{"version":1,"title":"A script in Note"}
{"file":{"path":"Shop.md","before":{"text":{"text":"pears","ctime":null}},"after":{"content":{"hash":"5c04dfc08fe8c0bf3f672563cf65dcbc","splice":{"at":1,"removed":3,"inserted":"lum"}}}}}
{"file":{"path":"Shop.md","before":{"step":0},"after":{"content":{"hash":"f1d4b1c3e95e5f779bab9434ff4b62e9","splice":{"at":5,"removed":0,"inserted":"!"}}}}}
{"makeFolder":{"path":"New"}}
{"file":{"path":"New/a.md","before":"missing","after":"unknown"}}
{"settled":{"step":3,"after":{"content":{"hash":"4268207a5959016d4db73088ace631b8","splice":null}}}}
{"move":{"from":"Old.md","to":"Moved.md"}}
{"file":{"path":"Gone/a.bin","before":{"copy":{"number":0,"hash":"7e5dc90380f0640bd6bcec3c6b29d72e","ctime":null}},"after":"missing"}}
{"removeFolder":{"path":"Gone"}}
{"makeFolder":{"path":"Never"}}
{"void":{"step":8}}
`;

const afterTheRun = {
	"Shop.md": "plums!",
	"New/a.md": "new",
	"Moved.md": "old",
	[`${ENTRY}/journal.jsonl`]: JOURNAL,
	[`${ENTRY}/0.copy`]: Uint8Array.of(0xff),
};

appTest("version 1 of a journal is listed and undone", { files: afterTheRun }, async (app) => {
	await app.command("gatehouse:open-history");
	const run = app.page.locator(".gatehouse-run");
	await hasText(run, /A script in Note[^]*6 changes/);
	await app.click("Show diff", run.locator(".gatehouse-change").first());
	await hasText(run, /pears[^]*plums!/);
	await app.click("Undo");
	await eventually(async () => assert.equal(await app.read(`${ENTRY}/journal.jsonl`), `${JOURNAL}"undone"\n`));
	assert.deepEqual(await app.snapshot(), {
		"Shop.md": btoa("pears"),
		"Old.md": btoa("old"),
		Gone: null,
		"Gone/a.bin": "/w==",
	});
});
