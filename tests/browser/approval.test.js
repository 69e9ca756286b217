import assert from "node:assert/strict";
import { appTest, eventually, fence, script } from "./support.js";

const COUNT = script("vault:read", "const { files } = await api.vault.list();\nreturn `${files.length} entries`;");
const files = { "Note.md": fence(COUNT), "Other.md": "" };

appTest("a block is reviewed, allowed, and from then on just shows", { files }, async (app) => {
	await app.show("Note.md");
	await app.shows(/needs your approval.*Read files/);
	assert.equal(await app.page.locator(".modal").count(), 0);

	await app.click("Review");
	const review = await app.page.locator(".gatehouse-review").innerText();
	for (const words of ["Read files", "Anywhere in the vault", "api.vault.list()"])
		assert.ok(review.includes(words), words);
	await app.click("Allow");
	await app.shows("3 entries");

	await app.restart();
	await app.show("Note.md");
	await app.shows("3 entries");
});

const CREATE = fence(script("vault:create", 'await api.vault.create("pasted.md", "x");\nreturn "made";'));

appTest("a pasted block does nothing before approval, nor after refusal", { files: { "Note.md": "" } }, async (app) => {
	await app.show("Note.md");
	await app.write("Note.md", CREATE);
	for (const refuse of [() => app.click("Cancel"), () => app.page.keyboard.press("Escape")]) {
		await app.click("Review");
		await app.page.locator(".gatehouse-review").waitFor();
		await refuse();
		await app.shows(/needs your approval/);
	}
	await app.restart();
	await app.show("Note.md");
	await app.shows(/needs your approval/);
	assert.equal(await app.read("pasted.md"), null);
});

appTest(
	"an approved block that writes waits for Run, and can be undone",
	{ files: { "Note.md": CREATE } },
	async (app) => {
		await app.show("Note.md");
		await app.approve();
		await app.shows(/runs only when you ask/);
		assert.equal(await app.read("pasted.md"), null);
		await app.click("Run");
		await app.shows("made");
		assert.equal(await app.read("pasted.md"), "x");
		await app.click("Undo");
		await eventually(async () => assert.equal(await app.read("pasted.md"), null));

		await app.restart();
		await app.show("Note.md");
		await app.shows(/runs only when you ask/);
	},
);

appTest("allowing once remembers nothing", { files }, async (app) => {
	await app.show("Note.md");
	await app.click("Review");
	await app.click("Allow once");
	await app.shows("3 entries");
	await app.closeNote();
	await app.show("Note.md");
	await app.shows(/needs your approval/);
});

appTest("an approval serves every copy of the block, but no plugin", { files }, async (app) => {
	await app.write("Note.md", `${fence(COUNT)}\nBetween.\n\n${fence(COUNT)}`);
	await app.show("Note.md");
	await app.approve(0);
	await app.shows("3 entries", 1);
	assert.equal((await app.execute(COUNT, { approvalMode: "skip-missing" })).status, "permission-denied");
});

appTest("the review shows scopes, dangerous pairs, and characters that hide code", { files }, async (app) => {
	const permissions = ["vault:read My Inbox/", "network:request 2130706433:81", "network:request api.example.com"];
	await app.write("Note.md", fence(script(permissions, 'return "<img src=x>\u202e";')));
	await app.show("Note.md");
	await app.click("Review");
	const review = app.page.locator(".gatehouse-review");
	const text = await review.innerText();
	for (const words of [
		"Only in My Inbox/",
		"127.0.0.1:81 (on this device or your private network), api.example.com",
		"Your data can leave this device",
		"<img src=x>‹U+202E›",
	]) {
		assert.ok(text.includes(words), words);
	}
	assert.equal(await review.locator("img").count(), 0);
});

appTest("a changed block needs approval again, and the review shows what changed", { files }, async (app) => {
	const neighbour = fence(COUNT.replace("entries", "things"));
	await app.write("Note.md", `${fence(COUNT)}\n${neighbour}`);
	await app.show("Note.md");
	await app.approve(0);
	await app.click("Review", app.block(1));
	await app.page.locator(".gatehouse-review").waitFor();
	assert.equal(await app.page.locator(".gatehouse-diff").count(), 0, "a block beside it is no earlier version");
	await app.click("Allow");
	await app.shows("3 things", 1);

	await app.write("Note.md", `${fence(COUNT.replace("entries", "files"))}\n${neighbour}`);
	await app.click("Review");
	const lines = (kind) => app.page.locator(`.gatehouse-diff-line.is-${kind} > :last-child`).allTextContents();
	await eventually(async () => assert.deepEqual(await lines("added"), ["return `${files.length} files`;"]));
	assert.deepEqual(await lines("removed"), ["return `${files.length} entries`;"]);
});

const IMPORTING = {
	"Note.md": fence('import { k } from "lib/a.js";\nreturn k;'),
	"lib/a.js": 'export { k } from "./b.js";',
	"lib/b.js": "export const k = 1;",
};

appTest(
	"a change to an indirectly imported module needs approval, and then shows",
	{ files: IMPORTING },
	async (app) => {
		await app.show("Note.md");
		await app.approve();
		await app.shows("1");
		await app.write("lib/b.js", "export const k = 2;");
		await app.click("Review");
		assert.match(
			await app.page.locator(".gatehouse-review").innerText(),
			/Changed in lib\/b\.js[^]*k = 2[^]*Imports lib\/a\.js/,
		);
		await app.click("Allow");
		await app.shows("2");
	},
);

appTest("a module that changes while the review is open is not covered by it", { files: IMPORTING }, async (app) => {
	await app.show("Note.md");
	await app.click("Review");
	await app.page.locator(".gatehouse-review").waitFor();
	await app.write("lib/b.js", "export const k = 3;");
	await app.click("Allow");
	await app.click("Review");
	assert.match(await app.page.locator(".gatehouse-review").innerText(), /k = 3/);
});

appTest("closing the note closes its review", { files }, async (app) => {
	await app.show("Note.md");
	await app.click("Review");
	await app.page.locator(".gatehouse-review").waitFor();
	await app.closeNote();
	await app.page.locator(".gatehouse-review").waitFor({ state: "detached" });
});
