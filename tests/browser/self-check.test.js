import assert from "node:assert/strict";
import { deviceStorage, listFolder, noticed } from "./owner-support.js";
import { appTest, eventually } from "./support.js";

const files = { "Private plans.md": "text" };

/** Every way out is replaced first, so that not even a broken gate could send anything. */
async function selfCheck(app) {
	await app.page.evaluate(() => {
		window.sent = 0;
		window.callNode = window.fetch = () => Promise.reject(new Error(`Request ${++window.sent} was not sent.`));
	});
	await app.command("gatehouse:self-check");
	const report = await app.page.locator(".gatehouse-report").textContent({ timeout: 60_000 });
	assert.equal(await app.page.evaluate(() => window.sent), 0);
	return report;
}

const PASSED = [
	"Script",
	"Create",
	"Read",
	"Modify",
	"Metadata",
	"Move",
	"Delete",
	"Undo",
	"Storage",
	"Helpers",
	"Workspace",
	"Editor",
	"Undeclared call refused",
	"Non-HTTP address refused",
	"Clean-up",
]
	.map((name) => `${name}: ok`)
	.join("\n");

appTest(
	"the self-check passes, leaves nothing, and can be copied",
	{ files, trash: "local", nodeInWorkers: true },
	async (app) => {
		await app.run(
			["vault:modify", "storage:write"],
			'await api.vault.append("Private plans.md", "!"); await api.storage.set("mine", 1);',
		);
		await app.edit("Private plans.md");
		const remains = async () => {
			// A run's crash mark is removed a moment after its end.
			await eventually(async () => assert.deepEqual(await deviceStorage(app, "gatehouse:running"), {}));
			return [
				await app.snapshot(),
				await deviceStorage(app, "gatehouse:"),
				await listFolder(app, ".trash"),
				await listFolder(app, ".trash/gatehouse"),
			];
		};
		const before = await remains();

		const report = await selfCheck(app);
		assert.match(report, /^Gatehouse \d+\.\d+\.\d+\nObsidian 1\.13\.7\nLinux, desktop\n/);
		assert.match(
			report,
			/sandboxed frame: yes\n.*network: yes\n.*locked down: yes\nNode found.*require.*\n.*cleaning: none/,
		);
		assert.equal(report.split("Calls\n")[1], PASSED);
		assert.deepEqual(await remains(), before);

		await app.page.evaluate(() => (navigator.clipboard.writeText = async (text) => void (window.copied = text)));
		await app.click("Copy");
		await noticed(app, /^The report was copied\.$/);
		assert.equal(await app.page.evaluate(() => window.copied), report);
	},
);

appTest("on a phone with no note open, only the editor is skipped", { files, mobile: true }, async (app) => {
	const report = await selfCheck(app);
	assert.match(report, /Android, mobile/);
	assert.equal(report.split("Calls\n")[1], PASSED.replace("Editor: ok", "Editor: skipped, no note is open"));
});

appTest("a failure is reported without its path, and is cleaned up too", { files }, async (app) => {
	const before = await app.snapshot();
	await app.page.evaluate(() => {
		window.app.fileManager.renameFile = () =>
			Promise.reject(new Error("EPERM: not permitted, rename '/home/Jo Doe/Private plans.md'"));
	});
	const report = await selfCheck(app);
	assert.match(
		report,
		/Move: FAILED \(host-failed\) .*EPERM: not permitted, rename …\n[^]*Storage: ok[^]*Clean-up: ok/,
	);
	assert.match(report, /Delete: FAILED[^]*Undo: FAILED/);
	assert.doesNotMatch(report, /Doe|Private|home/);
	assert.deepEqual(await app.snapshot(), before);
	assert.deepEqual((await listFolder(app, ".trash/gatehouse")).folders, []);
});

appTest("without WebAssembly the report says why", { init: () => delete window.WebAssembly }, async (app) => {
	assert.match(await selfCheck(app), /Calls\nFAILED .*Lockdown Mode/);
});
