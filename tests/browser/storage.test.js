import assert from "node:assert/strict";
import { checkCalls, OK, refused } from "./calls.js";
import { appTest } from "./support.js";

appTest("stored values come back as they were, and bad ones are refused", {}, async (app) => {
	for (const store of ["storage", "globalStorage"]) {
		await checkCalls(app, "storage:*", [
			...[false, 0, "", null, [], { a: ["é😀", 1.5] }].map((value) => [
				`(await ${store}.set("k", ${JSON.stringify(value)}), ${store}.get("k"))`,
				{ value },
			]),
			[`(await ${store}.set("__proto__", 1), ${store}.get("__proto__"))`, { value: 1 }],
			[`(await ${store}.set("b", 1), await ${store}.set("k", 2), ${store}.keys())`, { keys: ["k", "b", "__proto__"] }],
			[`${store}.delete("unset")`, OK],
			...["", "a b", "a/b", "é", "__index", "scoped:a"].map((key) => [
				`${store}.set("${key}", 1)`,
				refused("invalid-argument", /key/),
			]),
			[`${store}.set("k".repeat(201), 1)`, refused("limit-exceeded", /200 characters/)],
			[`${store}.set("k")`, refused("invalid-argument", /value/)],
			[`${store}.set("k", NaN)`, refused("invalid-argument", /NaN/)],
			[`${store}.set("k", "a".repeat(199999))`, refused("limit-exceeded", /200,000 characters/)],
			[`${store}.get("k")`, { value: 2 }],
			[`${store}.clear()`, { deleted: 3 }],
		]);
	}
});

appTest("a script's own values are its alone, and last over a restart", {}, async (app) => {
	const count = (store) =>
		`const n = (await api.${store}.get("n")).value + 1; await api.${store}.set("n", n); return n;`;
	const countAll = async () => {
		const counts = [];
		for (const body of [count("storage"), count("globalStorage")]) {
			for (const variant of [body, `${body}\n// another`]) counts.push(await app.run("storage:*", variant));
		}
		return counts;
	};
	assert.deepEqual(await countAll(), [1, 1, 1, 2]);
	await app.restart();
	assert.deepEqual(await countAll(), [2, 2, 3, 4]);
});

appTest("a full storage is reported, and keeps the old value", {}, async (app) => {
	const large = '"a".repeat(190000)';
	await checkCalls(app, "storage:*", [
		[
			`(async () => { for (let n = 0; ; n++) await storage.set("k" + n, ${large}); })()`,
			refused("limit-exceeded", /all stored values/),
		],
		["storage.clear()", { deleted: 15 }],
		['globalStorage.set("k", "old")', OK],
	]);
	await app.page.evaluate(() => {
		for (let n = 0, size = 1 << 20; size > 10_000; n++) {
			try {
				localStorage.setItem(`another-plugin-${n}`, "a".repeat(size));
			} catch {
				size /= 2;
			}
		}
	});
	await checkCalls(app, "storage:*", [
		...["k", "new"].map((key) => [`globalStorage.set("${key}", ${large})`, refused("storage-full", /full/)]),
		['globalStorage.get("k")', { value: "old" }],
		["globalStorage.keys()", { keys: ["k"] }],
	]);
});
