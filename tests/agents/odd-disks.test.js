import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertResult, fails, settings } from "./run-case.js";
import { connect, gatehouse, makeVault, readFiles, writeFiles } from "./support.js";

const ON_UNIX = { skip: process.platform === "win32" };
const NO_HOST_PATH = /^(?!.*vault-)/s;

test("links are never followed, and odd entries are skipped and reported", ON_UNIX, async () => {
	const outside = makeVault({ "o.md": "secret" });
	const vault = makeVault({
		"a.md": "tea",
		"a:b.md": "tea",
		"Re: x.md": "tea",
		".obsidian/c.md": "secret",
		"Diary/d.md": "secret",
	});
	const links = {
		Out: outside,
		Config: ".obsidian",
		Alias: "Diary",
		"o.md": join(outside, "o.md"),
		"loop.md": "loop.md",
	};
	for (const [name, target] of Object.entries({ ...links, "Diary/link": outside }))
		symlinkSync(target, join(vault, name));
	assert.equal(spawnSync("mkfifo", [join(vault, "pipe.md")]).status, 0);
	const { call } = await connect(vault, ["--hide", "Diary", "--approval", "none"]);

	for (const path of ["Out/o.md", "Config/c.md", "Alias/d.md", "o.md", "loop.md", "Out/new.md", "Out"]) {
		for (const [tool, input] of [
			["read", { path }],
			["write", { path, content: "x" }],
			["delete", { path }],
			["copy", { source: path, target: "b.md" }],
			["move", { source: "a.md", target: path }],
		]) {
			assertResult(await call(tool, input), fails("PROTECTED_PATH", NO_HOST_PATH));
		}
	}
	assertResult(await call("read", { path: "config/c.md" }), { error: { code: /NOT_FOUND|PROTECTED_PATH/ } });
	assertResult(await call("read", { path: "Diary/link/o.md" }), fails("NOT_FOUND"));
	assertResult(await call("read", { path: "pipe.md" }), fails("NOT_FOUND"));
	assertResult(await call("append", { path: "pipe.md", content: "x" }), fails("ALREADY_EXISTS"));
	const odd = new Set([...Object.keys(links), "pipe.md", "a:b.md", "Re: x.md"]);
	const listed = await call("list", { recursive: true });
	assert.deepEqual([listed.entries.map(({ path }) => path), new Set(listed.skipped)], [["a.md"], odd]);
	const found = await call("search", { query: "tea|secret", mode: "regex" });
	assert.deepEqual([found.hits.map(({ path }) => path), new Set(found.skipped.paths)], [["a.md"], odd]);
	assert.deepEqual(readFiles(outside), { "o.md": "secret" });
});

test("a folder that holds what the history cannot keep is not deleted", async () => {
	const vault = makeVault({ "F/a.md": "", "F/.git/HEAD": "" });
	const { call } = await connect(vault, ["--approval", "none"]);
	assertResult(await call("delete", { path: "F" }), fails("PROTECTED_PATH"));
	assert.deepEqual(readdirSync(join(vault, "F")).sort(), [".git", "a.md"]);
});

test("the configuration folder is protected and obeyed after it is renamed", async () => {
	const vault = makeVault({ ...settings({ hiddenFolders: ["Diary"] }), "Diary/x.md": "secret", "a.md": "" });
	const { call } = await connect(vault);
	assertResult(await call("list"), { entries: [{ path: "a.md" }] });
	renameSync(join(vault, ".obsidian"), join(vault, "config"));
	assertResult(await call("list"), { entries: [{ path: "a.md" }] });
	assertResult(await call("read", { path: "config/plugins/gatehouse/data.json" }), fails("NOT_FOUND"));
	assertResult(await call("write", { path: "config/app.json", content: "" }), fails("PROTECTED_PATH"));
});

test("a configuration folder that is linked in from elsewhere is obeyed", ON_UNIX, async () => {
	const [shared, vault] = [makeVault({ ".obsidian/": "" }), makeVault({ "Diary/x.md": "" })];
	symlinkSync(join(shared, ".obsidian"), join(vault, ".obsidian"));
	const { call } = await connect(vault);
	assertResult(await call("list"), { entries: [{ path: "Diary" }] });
	writeFiles(shared, settings({ hiddenFolders: ["Diary"] }));
	assertResult(await call("list"), { entries: [] });
	rmSync(shared, { recursive: true });
	assertResult(await call("list"), fails("IO", /cannot read its settings/));
});

test("a note keeps its mode, and the history's copy is private", ON_UNIX, async () => {
	const vault = makeVault({ "a.md": "a" });
	chmodSync(join(vault, "a.md"), 0o600);
	const { undoId } = await (await connect(vault)).call("append", { path: "a.md", content: "b" });
	const modes = ["a.md", `.trash/gatehouse/${undoId}/journal.jsonl`].map(
		(path) => statSync(join(vault, path)).mode & 0o777,
	);
	assert.deepEqual(modes, [0o600, 0o600]);
});

test("a move that cannot mend a note is taken back, and does not name it", async () => {
	const files = { "A.md": "[[B]]", "B.md": "", "Diary/x.md": "[[B]]" };
	const vault = makeVault(files);
	chmodSync(join(vault, "Diary/x.md"), 0o444);
	const { call } = await connect(vault, ["--hide", "Diary"]);
	assertResult(
		await call("move", { source: "B.md", target: "C.md" }),
		fails("IO", /^(?!.*Diary).*could not be updated/),
	);
	assert.deepEqual(readFiles(vault), files);
});

test("a full disk fails a change cleanly at every stage", async (context) => {
	const vault = makeVault();
	if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=512k", "tmpfs", vault]).status !== 0) {
		return context.skip("A small disk cannot be mounted here.");
	}
	context.after(() => spawnSync("umount", ["--lazy", vault]));
	const files = {
		"A.md": `[[B]] ${"a".repeat(9000)}`,
		"B.md": "b".repeat(9000),
		"Z.md": `[[B]] ${"z".repeat(30_000)}`,
	};
	const { call } = await connect(vault, ["--approval", "none"]);
	const changes = [
		["append", { path: "Z.md", content: "more" }],
		["move", { source: "B.md", target: "C.md" }],
		["copy", { source: "Z.md", target: "F/Z.md" }],
		["delete", { path: "Z.md" }],
	];
	const outcomes = new Set();
	for (const [tool, input] of changes) {
		for (let room = 0; room <= 100_000; room += 4096) {
			for (const name of readdirSync(vault)) rmSync(join(vault, name), { recursive: true });
			writeFiles(vault, { ...files, ".room": Buffer.alloc(room) });
			assert.throws(() => writeFileSync(join(vault, ".filler"), Buffer.alloc(1e6)), { code: "ENOSPC" });
			rmSync(join(vault, ".room"));
			const { error } = await call(tool, input);
			outcomes.add(`${tool} ${error?.code ?? "done"}`);
			if (error) assert.match(error.message, /^(?!.*vault-).*disk is full/);
			rmSync(join(vault, ".filler"));
			if (!error || error.message.includes("gatehouse undo"))
				assertResult(gatehouse(["undo", "--vault", vault]), { stderr: "" });
			assert.deepEqual(readFiles(vault), files, `${tool} with room for ${room} bytes`);
		}
	}
	assert.deepEqual(outcomes, new Set(changes.flatMap(([tool]) => [`${tool} IO`, `${tool} done`])));
});
