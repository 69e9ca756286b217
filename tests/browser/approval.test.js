import assert from "node:assert/strict";
import { appTest, fence, script } from "./support.js";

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
