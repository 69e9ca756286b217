// Runs the ordinary tests of blocks in the browser that ENGINE names, a file of this folder.
import assert from "node:assert/strict";
import { registerHooks } from "node:module";
import { assertHas } from "../../browser/rows.js";

const FILES = ["blocks", "inline", "javascript", "utils", "modules", "core"];

const engineUrl = new URL(process.env.ENGINE, import.meta.url).href;
// Hands the test driver that browser, so that test files run there as they are.
registerHooks({
	resolve(specifier, context, next) {
		const isDriversBrowser = specifier === "./chromium.js" && context.parentURL.endsWith("/tests/host/driver.js");
		return next(isDriversBrowser ? engineUrl : specifier, context);
	},
});
/* eslint-disable no-unsanitized/method -- These are files of this repository, which must load after the hook. */
const { vendor, nodeFound } = await import(engineUrl);
const { appTest } = await import("../../browser/support.js");
for (const name of FILES) await import(`../../browser/${name}.test.js`);
/* eslint-enable no-unsanitized/method -- Only those. */

appTest("this is the engine that was asked for, and the walls stand", {}, async ({ page }) => {
	assert.equal(await page.evaluate(() => navigator.vendor), vendor);
	const walls = await page.evaluate(() => window.app.plugins.getPlugin("gatehouse").services.runner.sandbox.walls());
	assertHas(walls, { inFrame: true, isolated: true, lockedDown: true, leftOver: [], nodeFound });
});
