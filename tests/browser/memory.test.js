// Playwright takes the death of any frame for the death of its page, so here the page reports to a server instead.
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { launch } from "../host/driver.js";
import { pluginHelpers, UNHURRIED } from "./plugin-helpers.js";
import { assertHas, gives, throws } from "./rows.js";

/** The script reaches the end of the heap long before the end of this computer's memory. */
const SMALL_HEAP = "--js-flags=--max-old-space-size=192";
const HOG = "const kept = []; for (let n = 0; n < 1000; n++) kept.push(new Array(100_000).fill(n + 0.5));";

async function runAndReport([address, scripts]) {
	const results = [];
	for (const code of scripts) results.push(await window.apiOf().execute(code));
	await fetch(`${address}?${new URLSearchParams({ results: JSON.stringify(results) })}`, { mode: "no-cors" });
}

test(
	"a script that fills its memory leaves the page alive, and the next one runs",
	{ timeout: 180_000 },
	async (context) => {
		const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
		context.after(() => server.close());
		await once(server, "listening");
		const browser = await launch([SMALL_HEAP]);
		context.after(() => browser.close());
		const { page } = await browser.open({ init: pluginHelpers, data: UNHURRIED });

		const reported = once(server, "request");
		const given = [`http://127.0.0.1:${server.address().port}/`, ["return 1", HOG, "return 2"]];
		await page.evaluate(`void (${runAndReport})(${JSON.stringify(given)})`);
		const [{ url }] = await reported;
		const [before, hog, after] = JSON.parse(new URLSearchParams(url.slice(1)).get("results"));
		assertHas(before, gives(1));
		assertHas(hog, throws(/run out of memory/));
		assertHas(after, gives(2));
	},
);
