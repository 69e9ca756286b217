import assert from "node:assert/strict";
import { appTest, fence, script } from "./support.js";

const asking = (body) => ({
	files: { "Plan.md": fence(script("ui:prompt", body)) },
	data: { executionTimeoutMs: 1500 },
});

async function start(app) {
	await app.show("Plan.md");
	await app.approve();
	await app.shows(/runs only when you ask/);
	assert.equal(await app.page.locator(".modal").count(), 0);
	await app.click("Run");
}

const THREE = `const answers = await Promise.all([
	api.ui.prompt("<b>Title</b>?", { value: "Draft" }),
	api.ui.confirm("Sure?"),
	api.ui.choose("Which?", ["apple", "pear", "plum"]),
]);
return JSON.stringify(answers);`;

appTest("questions come one at a time, name their script, and take no run time", asking(THREE), async (app) => {
	const { page } = app;
	await start(app);
	assert.match(await page.locator(".gatehouse-question").innerText(), /A script in Plan asks\s+<b>Title<\/b>\?/);
	await page.waitForTimeout(2000);
	await page.keyboard.type("Final");
	await page.keyboard.press("Enter");
	await app.click("Yes");
	await page.getByLabel("Filter the choices").fill("plu");
	await page.keyboard.press("Enter");
	await app.shows('[{"value":"Final"},{"value":true},{"value":"plum","index":2}]');

	await app.click("Run again");
	for (const button of ["Cancel", "No", "Cancel"]) await app.click(button);
	await app.shows('[{"value":null},{"value":false},{"value":null,"index":null}]');
});

appTest(
	"a script that keeps asking can be stopped",
	asking('for (;;) await api.ui.confirm("Again?");'),
	async (app) => {
		await start(app);
		await app.click("No");
		await app.click("Stop the script");
		await app.shows(/cancelled/);
		assert.equal(await app.page.locator(".modal").count(), 0);
	},
);

appTest("a choice needs choices", asking('await api.ui.choose("Which?", []);'), async (app) => {
	await start(app);
	await app.shows(/nothing to choose from/);
});
