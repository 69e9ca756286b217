import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { untilLinked, withLinkedApp } from "../agents/app-support.js";
import { UNHURRIED } from "../browser/plugin-helpers.js";
import { assertHas } from "../browser/rows.js";
import { appTest, eventually, fence, script } from "../browser/support.js";
import { approveBlocks } from "./approve.js";
import { census, trackResources } from "./census.js";

const MB = 1_000_000;

const BLOCKS = [
	fence('console.log("line"); setInterval(() => {}, 1000); return NUMBER'),
	fence(script("vault:read", 'return (await api.vault.read("A.md")).content + " read"')),
	fence('return { format: "table", columns: ["a"], rows: [[utils.link("A")], [NUMBER]] }'),
	fence(script("output:render-rich", 'return { format: "markdown", content: "> [!note]\\n> [[A]] #tag" }')),
	fence('return { format: "tasks", tasks: [{ path: "A.md", line: 0, raw: "- [ ] NUMBER" }] }'),
	fence("throw new Error(NUMBER)"),
	fence("return NUMBER +"),
	fence(script("vault:modify", "return 1")),
	fence("NUMBER", "safe-js-expression"),
	"`safe-js: NUMBER`\n",
];

const options = { files: { "A.md": "a" }, data: UNHURRIED, init: trackResources };

/** In the page. Sources differ from one drawing to the next, so that no cache hides a leak. Some are cut short. */
async function redraw({ note, first, count }) {
	let text;
	for (let number = first; number < first + count; number++) {
		const { el, done, unload } = window.host.render(note.replaceAll("NUMBER", number), "A.md");
		await (number % 50 === 25 ? new Promise((resolve) => setTimeout(resolve, 2)) : done);
		text = el.textContent;
		unload();
	}
	return text;
}

async function draw(page, first, count) {
	const text = await page.evaluate(redraw, { note: BLOCKS.join("\n"), first, count });
	assert.match(text, new RegExp(`line${first + count - 1}\\s+a read`));
}

/** Every count must come back to where it was, or to within its allowance. */
async function checkNoGrowth(context, page, before, allowed) {
	const after = await eventually(async () => {
		const after = await census(page);
		const grown = Object.keys(before).filter((name) => after[name] > before[name] + (allowed[name] ?? 0));
		assert.deepEqual(grown, [], JSON.stringify({ before, after }));
		return after;
	});
	for (const name of Object.keys(before)) context.diagnostic(`${name}: ${before[name]} to ${after[name]}`);
}

appTest("10,000 redraws leave nothing behind", options, async ({ page }, context) => {
	await page.evaluate(approveBlocks, BLOCKS.join("\n"));
	await draw(page, 0, 100);
	// The pool lets its spare workers go after a rest.
	await page.waitForTimeout(11_000);
	const before = await census(page);
	assert.ok(before.workers > 0 && before.cores === 1);
	await draw(page, 100, 10_000 / BLOCKS.length);
	await checkNoGrowth(context, page, before, { heapBytes: MB, workerHeapBytes: MB, wasmBytes: MB / 4 });
});

test("100 reloads leave nothing behind", (context) =>
	withLinkedApp(options, async (app, agent) => {
		const { page } = app;
		async function reload(count) {
			for (let number = 0; number < count; number++) {
				await page.evaluate(() => window.host.loadPlugin("gatehouse"));
				await untilLinked(agent);
				await draw(page, 0, 1);
				await app.command("gatehouse:open-history");
				await page.evaluate(
					(note) => void (window.busy = window.host.render(note)),
					fence("for (;;) await api.path.normalize('a')"),
				);
				await page.evaluate(() => {
					window.host.unloadPlugin("gatehouse");
					window.busy.unload();
					delete window.busy;
				});
			}
			await eventually(() => assert.deepEqual([page.workers(), readdirSync(app.gatehouseHome)], [[], []]));
		}
		await page.evaluate(approveBlocks, BLOCKS.join("\n"));
		await app.edit("A.md");
		await reload(5);
		const before = await census(page);
		assertHas(before, { frames: 0, workers: 0 });
		await reload(100);
		await checkNoGrowth(context, page, before, { heapBytes: 2 * MB });
	}));
