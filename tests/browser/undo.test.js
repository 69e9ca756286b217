import assert from "node:assert/strict";
import { checkCalls, checkHarmless, NO_TIME_LIMIT, OK, refused } from "./calls.js";
import { appTest, eventually, fence, script } from "./support.js";

const DONE = { isDone: true, conflicts: [] };

const command = (app, ...call) => app.inCore(...call).catch(({ code, message }) => ({ code, message }));
const latest = async (app) => (await command(app, "history", 1)).names[0];
const undo = async (app, name, choice = { choice: "ask" }) => command(app, "undo", name ?? (await latest(app)), choice);
const inJournal = (name, file = "journal.jsonl") => `.trash/gatehouse/${name}/${file}`;

const files = {
	"Index.md": "\ufeff---\r\nup: '[[A]]'\r\n---\r\n[[A]] [[Dir/B|b]] ![[image.png]] [c](Dir/Sub/C.md)\r\n",
	"A.md": "# A\n[[B]] [[Index]]",
	"Dir/B.md": "b\r\n[[C]] [[A#A]]\r\n",
	"Dir/Sub/C.md": "café ☕",
	"Dir/latin.md": Buffer.from("caf\xe9 [[Nowhere]]", "latin1"),
	"image.png": new Uint8Array([0x89, 0, 0xff, 0xfe]),
	"Dir/large.txt": "0123456789".repeat(110_000),
	"Empty.md": "",
	"Board.canvas": JSON.stringify({ nodes: ["Dir/B.md", "image.png"].map((file) => ({ type: "file", file })) }),
};

/** Runs in the sandbox. Calls that are refused are part of the mix. */
async function changeAtRandom(api, seed) {
	const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
	const pick = (list) => list[below(list.length)];
	const text = () => pick(["", "x", "\ufeffa\r\nb", "[[A]] [[C]]\n", "é😀", "# A\n"]);
	const bytes = () => pick(["", "/w==", "AAEC/v8="]);
	const { vault, frontmatter, fileManager } = api;
	let successes = 0;
	for (let round = 0; round < 12; round++) {
		const entries = (await vault.list()).files.slice(1);
		const existing = () => pick(entries)?.path;
		const file = () => pick([...entries.filter(({ type }) => type === "file"), entries[0]])?.path;
		const place = () => pick(["", "", "Dir/", "dir/Sub/", "New/", "New/Deep/"]);
		const name = () => place() + pick(["A.md", "a.md", "B.md", "N.md", "e\u0301\u00a0.md", "n.bin", "Dir", "New"]);
		const changes = [
			() => vault.create(name(), text()),
			() => vault.createBinary(name(), bytes()),
			() => vault.createFolder(name()),
			() => vault.copy(existing(), name()),
			() => vault.modify(file(), text()),
			() => vault.modifyBinary(file(), bytes()),
			() => vault.append(file(), text()),
			() => vault.appendBinary(file(), bytes()),
			() => frontmatter.patch(file(), { n: round }),
			() => fileManager.renameFile(existing(), name()),
			() => fileManager.renameFile(existing(), name()),
			() => fileManager.trashFile(existing()),
		];
		const together = await Promise.allSettled(Array.from({ length: 1 + below(4) }, () => pick(changes)()));
		for (const { status, reason } of together) {
			if (status === "fulfilled") successes++;
			else if (!/^(not-found|already-exists|invalid-argument)$/.test(reason.code)) throw reason;
		}
	}
	return successes;
}

for (const [setting, trash, seeds] of [
	["goes to the vault's trash", "local", [1, 2, 3, 4, 5, 6, 7, 8]],
	["is permanent", "none", [9, 10, 11, 12, 13, 14, 15, 16]],
]) {
	appTest(
		`random changes are undone byte for byte, and redone, where deleting ${setting}`,
		{ files, trash },
		async (app) => {
			const before = await app.snapshot();
			for (const seed of seeds) {
				assert.ok((await app.run("vault:*", `return (${changeAtRandom})(api, ${seed * 7919});`, NO_TIME_LIMIT)) > 0);
				const after = await app.snapshot();
				if (seed === seeds[0]) await app.restart({ crash: true });
				for (const [step, expected] of [before, after, before].entries()) {
					assert.deepEqual(await undo(app), DONE, `seed ${seed}, step ${step}`);
					assert.deepEqual(await app.snapshot(), expected, `seed ${seed}, step ${step}`);
				}
			}
		},
	);
}

const CHANGES = `
await api.vault.append("A.md", " changed");
await api.fileManager.renameFile("Dir/B.md", "Moved/D.md");
await api.fileManager.trashFile("image.png");
await api.vault.create("New.md", "new");`;

appTest("a block's Undo button takes back a run that failed halfway", { files }, async (app) => {
	await app.write("Block.md", fence(script("vault:*", `${CHANGES}\nthrow new Error("Halfway");`)));
	const before = await app.snapshot();
	await app.show("Block.md");
	await app.approve();
	await app.shows(/runs only when you ask/);
	assert.deepEqual(await app.snapshot(), before);
	await app.click("Run", app.block());
	await app.shows(/Halfway/);
	assert.equal(await app.read("New.md"), "new");
	await app.click("Undo", app.block());
	await eventually(async () => assert.deepEqual(await app.snapshot(), before));
});

appTest("a run that was stopped in the middle of its writes is undone", { files }, async (app) => {
	const before = await app.snapshot();
	const endless = `${CHANGES}\nfor (let n = 0; ; n++) await Promise.all([api.vault.append("A.md", "."), api.vault.create("Many/" + n, "")]);`;
	assert.equal((await app.fail("vault:*", endless, { timeoutMs: 1000 })).status, "timeout");
	assert.notDeepEqual(await app.snapshot(), before);
	await eventually(async () => assert.deepEqual(await undo(app), DONE));
	assert.deepEqual(await app.snapshot(), before);
});

appTest("undo brings back what the editor showed, and what was typed", { files }, async (app) => {
	const before = await app.snapshot();
	await app.edit("Index.md");
	const writes = ['replaceRange("x", at(0, 0))', 'exec("deleteLine")', "undo()", 'setLine(1, "y")'];
	await checkCalls(
		app,
		"editor:write",
		writes.map((call) => [`editor.${call}`, OK]),
	);
	assert.deepEqual(await undo(app), DONE);
	assert.deepEqual(await app.snapshot(), before);

	for (const call of [
		'editor.setValue("gone")',
		'vault.modify("Empty.md", "gone")',
		'fileManager.trashFile("Empty.md")',
	]) {
		await app.write("Empty.md", "");
		await app.edit("Empty.md");
		await app.page.keyboard.insertText("unsaved");
		await checkCalls(app, ["editor:write", "vault:*"], [[call, OK]]);
		assert.deepEqual(await undo(app), DONE, call);
		await app.closeNote();
		assert.equal(await app.read("Empty.md"), "unsaved", call);
	}
});

appTest("undo overwrites no later edit unasked", { files }, async (app) => {
	const before = await app.snapshot();
	await app.run("vault:*", CHANGES, NO_TIME_LIMIT);
	const run = await latest(app);
	const later = ["Dir/B.md", "New.md", "image.png"];
	for (const path of later) await app.write(path, "later");
	await app.write("Moved/Mine.md", "mine");
	await app.edit("Index.md");
	await app.page.keyboard.insertText("typed");

	const { isDone, conflicts } = await undo(app, run);
	assert.deepEqual([isDone, conflicts.toSorted()], [false, ["Dir/B.md", "Index.md", "New.md", "image.png"]]);
	const edited = await app.snapshot();
	assert.equal((await undo(app, run, { choice: "overwrite", paths: later })).isDone, false);
	assert.deepEqual(await app.snapshot(), edited);

	assert.equal((await undo(app, run, { choice: "overwrite", paths: conflicts })).isDone, true);
	assert.deepEqual(await app.snapshot(), { ...before, Moved: null, "Moved/Mine.md": edited["Moved/Mine.md"] });
	assert.deepEqual(await undo(app), DONE);
	assert.deepEqual(await app.snapshot(), edited);

	await app.run("vault:*", 'for (const path of ["A.md", "New.md"]) await api.vault.modify(path, "script");');
	await app.write("A.md", "later");
	assert.deepEqual(await undo(app, undefined, { choice: "keep" }), { isDone: true, conflicts: ["A.md"] });
	assert.deepEqual([await app.read("A.md"), await app.read("New.md")], ["later", "later"]);
});

appTest("a run is not undone twice", { files }, async (app) => {
	const before = await app.snapshot();
	const swap = '[["Empty.md", "t"], ["Dir/latin.md", "Empty.md"], ["t", "Dir/latin.md"]]';
	await app.run("vault:move", `for (const move of ${swap}) await api.fileManager.renameFile(...move);`, NO_TIME_LIMIT);
	const run = await latest(app);
	await app.write(inJournal(run), `${await app.read(inJournal(run))}{"file":{"pa`);
	assert.deepEqual(await undo(app, run), DONE);
	assert.match((await undo(app, run)).message, /undone already/);
	assert.deepEqual(await app.snapshot(), before);
});

appTest("a damaged history changes nothing", { files }, async (app) => {
	const before = await app.snapshot();
	await app.run("vault:*", CHANGES, NO_TIME_LIMIT);
	const [run, after] = [await latest(app), await app.snapshot()];
	const journal = await app.read(inJournal(run));
	for (const [damaged, code, cause] of [
		["", "data-damaged", /Line 1/],
		[journal.replace('{"move"', '{"mo'), "data-damaged", /Line \d+ .* damaged/],
		[journal.replace('"version":1', '"version":2'), "data-damaged", /newer version/],
		[journal.replace('"image.png"', '"../image.png"'), "path-refused", /\.\./],
		[journal.replace('"image.png"', '".obsidian/x.js"'), "path-refused", /private/],
		[journal.replace('"number":0', '"number":7'), "data-damaged", /copy of "image.png"/],
		[journal.replace(/("number":0,"hash":")\w+/, "$1other"), "data-damaged", /copy of "image.png"/],
	]) {
		await app.write(inJournal(run), damaged);
		const failure = await undo(app, run);
		assert.equal(failure.code, code, String(cause));
		assert.match(failure.message, cause);
		assert.deepEqual(await app.snapshot(), after);
	}
	await app.write(inJournal(run), journal);
	assert.deepEqual(await undo(app, run), DONE);
	assert.deepEqual(await app.snapshot(), before);
});

const WRITES = [
	'vault.create("New.md", "new")',
	'vault.copy("A.md", "New.md")',
	'vault.modify("A.md", "new")',
	'vault.append("Index.md", "new")',
	'vault.modifyBinary("image.png", "//8=")',
];

/** Writes to paths that match fail, each leaving half a file, until `every` has passed over the next ones. */
const fillDisk = (app, pattern, every = 1) =>
	app.page.evaluate(
		([pattern, every]) => {
			let count = 0;
			window.host.disk.failWrites((path) => pattern?.test(path) && count++ % every === 0, { tears: true });
		},
		[pattern, every],
	);

appTest("a full disk changes nothing", { files }, async (app) => {
	const before = await app.snapshot();
	await app.edit("A.md");
	await fillDisk(app, /^\.trash/);
	const others = ['fileManager.trashFile("Dir")', 'fileManager.renameFile("A.md", "Z.md")', 'editor.setValue("")'];
	const unrecorded = refused("storage-full", /could not be saved for undo/);
	await checkHarmless(
		app,
		["vault:*", "editor:write"],
		[...WRITES, ...others].map((call) => [call, unrecorded]),
	);
	await app.closeNote();

	for (const call of WRITES) {
		await fillDisk(app, /^[^.]/, 2);
		await checkHarmless(app, "vault:*", [[call, refused("storage-full", /no space/)]]);
	}

	await fillDisk(app, /^[^.]/);
	await checkCalls(app, "vault:*", [['vault.modify("A.md", "something longer")', refused("storage-full", /Undo/)]]);
	await fillDisk(app, null);
	assert.deepEqual(await undo(app), DONE);
	assert.deepEqual(await app.snapshot(), before);
});

appTest("a file that changes while its copy is kept is not deleted", { files }, async (app) => {
	await app.page.evaluate(() => {
		const { disk } = window.host;
		disk.on("change", ({ path }) => path?.endsWith(".jsonl") && disk.put({ path: "Dir/Synced.md", text: "just in" }));
	});
	await checkCalls(app, "vault:delete", [['fileManager.trashFile("Dir")', refused("conflict", /left alone/)]]);
	assert.equal(await app.read("Dir/Synced.md"), "just in");
});

appTest("a series of appends notices what else writes the file, and is undone", { files }, async (app) => {
	const append = (text) => [`vault.append("Empty.md", "${text}")`, OK];
	await app.page.evaluate(() => {
		const { disk } = window.host;
		const sameSizeAndTime = () => ({ path: "Empty.md", text: "x<", mtime: disk.find("Empty.md").mtime });
		disk.on("change", ({ path }) => path === "Signal.md" && disk.put(sameSizeAndTime()));
	});
	await checkCalls(app, "vault:*", [
		append("a"),
		append("b"),
		['(await vault.create("Signal.md", "")).path', "Signal.md"],
		['vault.append("Empty.md", "% code %>")', refused("missing-permission")],
		append("c"),
		append("é"),
	]);
	const run = await latest(app);
	const diff = JSON.stringify(await command(app, "historyDiff", run, 2));
	assert.match(diff, /x<cé/);
	assert.deepEqual(await undo(app, run, { choice: "keep" }), { isDone: true, conflicts: ["Empty.md"] });
	assert.equal(await app.read("Empty.md"), "x<");
});

appTest("the history lists only the notes whose links a move did change", { files }, async (app) => {
	await app.run("vault:move", 'await api.fileManager.renameFile("A.md", "Dir/A.md");');
	const { changes } = await command(app, "historyEntry", await latest(app));
	assert.deepEqual(changes, [{ kind: "moved", path: "A.md", to: "Dir/A.md" }]);
});

appTest(
	"undo mends the links that a move changed in a hidden folder",
	{ files, data: { hiddenFolders: ["Dir"] } },
	async (app) => {
		const before = await app.snapshot();
		await app.run("vault:move", 'await api.fileManager.renameFile("A.md", "Z.md");');
		assert.match(await app.read("Dir/B.md"), /\[\[Z#A\]\]/);
		assert.deepEqual(await undo(app), DONE);
		assert.deepEqual(await app.snapshot(), before);
	},
);

const CARDS = {
	"Café.md": "[a](Caf%C3%A9.md)",
	"Titled.md": '[a](Titled.md "title")',
	"Copy (1).md": "[a](Copy%20(1).md)",
	"In table.md": "| [[In table\\|a]] |",
	"Spaced.md": "[[ Spaced ]]",
};
const canvas = JSON.stringify({ nodes: Object.values(CARDS).map((text) => ({ type: "text", text })) });
const linked = Object.fromEntries(Object.keys(CARDS).map((path) => [path, ""]));

appTest(
	"a move knows of a link on a canvas, however it is spelled",
	{ files: { ...linked, "Kept/Board.canvas": canvas }, data: { readOnlyFolders: ["Kept"] } },
	(app) =>
		checkHarmless(
			app,
			"vault:move",
			Object.keys(CARDS).map((path) => [`fileManager.renameFile("${path}", "New.md")`, refused("read-only")]),
		),
);
