import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fence, script } from "../browser/support.js";
import { approveBlocks } from "./approve.js";
import { openCapped } from "./capped-browser.js";

const TIME_LIMIT_MS = 5000;
/** Far above what is measured, so that a loaded machine does not fail it. */
const MOST_KEY_MS = 2000;
const TIMEOUT = /time limit|Over the limit/;

const endless = (call) => `for (;;) { for (let n = 0; n < 20_000; n++) ${call}; await 0; }`;
const times = (count, item) => `Array.from({ length: ${count} }, (_, n) => ${item})`;
const markdown = (content) => `return { format: "markdown", content: ${content} }`;

const FLOODS = [
	["calls that are not awaited", "core:read", endless("api.app.isDarkMode()"), TIMEOUT],
	["calls that are refused", [], endless('api.vault.read("x").catch(() => {})'), TIMEOUT],
	["large arguments", [], `const text = "x".repeat(1e6); ${endless("api.path.normalize(text)")}`, TIMEOUT],
	[
		"reads of a large note",
		"vault:read",
		`await Promise.all(${times(200_000, 'api.vault.read("Large.md").then(() => n)')})`,
		TIMEOUT,
	],
	[
		"reads of a large note by a script that never listens",
		"vault:read",
		`${times(200_000, 'api.vault.read("Large.md")')}; await 0; await 0; for (;;);`,
		TIMEOUT,
	],
	["slow helpers", [], `const text = "- a\\n".repeat(50_000); ${endless("api.yaml.parse(text)")}`, TIMEOUT],
	["notices", "ui:notify", `await Promise.all(${times(100_000, 'api.ui.notice("x".repeat(500))')})`, /100 notices/],
	["console lines", [], 'for (;;) console.log("x".repeat(1e5))', /1,000 console lines/],
	["timers", [], `${times(100_000, "setInterval(() => console.log(n))")}; await new Promise(() => {})`, TIMEOUT],
	["a result over the limit", [], `return ${times(1e6, '"x".repeat(100)')}`, /characters in a result/],
	["the longest text", [], 'return "line\\n".repeat(2e6)', /^line/],
	[
		"the largest table",
		[],
		`return { format: "table", columns: ${times(10, '"c"')}, rows: ${times(1e5, times(10, "n"))} }`,
		/c.*0/,
	],
	["the longest list", [], `return { format: "list", items: ${times(200_000, '"item"')} }`, /^itemitem/],
	["long Markdown", "output:render-rich", markdown('"*a* [[b]] `c`\\n\\n".repeat(50_000)'), /a b c/],
	["one endless paragraph", "output:render-rich", markdown('"*a* ".repeat(1e6)'), /a a a/],
	["HTML over the limit", "output:render-rich", markdown('"<p>a</p>".repeat(500_000)'), /elements in one/],
	["the longest HTML", "output:render-rich", 'return { format: "html", content: "<p>a</p>".repeat(50_000) }', /aaa/],
];

/** In the page. Settles once the block has its result. */
async function draw(note) {
	const { el, done } = window.host.render(note, "Typing.md");
	await done;
	const start = (part) => el.querySelector(part).textContent.slice(0, 200);
	return start(".gatehouse-output") + el.querySelector(".gatehouse-console").textContent.slice(-200);
}

for (const [name, permissions, body, expected] of FLOODS) {
	test(`typing goes on during ${name}`, { timeout: 60_000 }, async (context) => {
		const files = { "Typing.md": "", "Large.md": "word ".repeat(200_000) };
		const app = await openCapped(context, { files, data: { executionTimeoutMs: TIME_LIMIT_MS } });
		const note = fence(script(permissions, body));
		if (permissions.length > 0) await app.page.evaluate(approveBlocks, note);
		await app.edit("Typing.md");
		const began = Date.now();
		let endedAt;
		const drawn = app.page.evaluate(draw, note).finally(() => (endedAt = Date.now()));
		const waits = [];
		// What a flood leaves behind can stall the app after the run has ended.
		while (!endedAt || Date.now() < endedAt + 1000) {
			const pressedAt = Date.now();
			await app.page.keyboard.press("k");
			waits.push(Date.now() - pressedAt);
			await sleep(50);
		}
		context.diagnostic(`ended in ${endedAt - began} ms, slowest key ${Math.max(...waits)} ms, ${app.peakMb()} MB`);

		assert.match(await drawn, expected);
		assert.ok(Math.max(...waits) < MOST_KEY_MS);
		await app.closeNote();
		assert.equal(await app.read("Typing.md"), "k".repeat(waits.length));
		assert.equal(await app.page.evaluate(draw, fence("return 7")), "7");
		assert.deepEqual(app.errors, []);
	});
}
