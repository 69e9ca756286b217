import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertResult, fails } from "./run-case.js";
import { gatehouse, makeVault, PROGRAM, readFiles, writeFiles } from "./support.js";

function commandsFor(files) {
	const vault = makeVault(files);
	const run = (...args) => gatehouse([...args, "--vault", vault]);
	return { vault, run, call: (tool, input) => run("call", `obsidian_${tool}`, JSON.stringify(input)) };
}

test("call prints one result as JSON, and fails with a code", () => {
	const { vault, run, call } = commandsFor({ "a.md": "tea" });
	const found = call("search", { query: "tea" });
	assert.deepEqual(
		[found.status, JSON.parse(found.stdout)],
		[0, { hits: [{ path: "a.md", lineNumber: 1, line: "tea" }] }],
	);
	const missing = call("read", { path: "b.md" });
	assertResult(
		{ ...missing, stdout: JSON.parse(missing.stdout) },
		{ status: 1, stderr: /^NOT_FOUND/, stdout: fails("NOT_FOUND") },
	);
	assertResult(run("call", "obsidian_read", "{"), { status: 1, stderr: /^INVALID_ARGUMENT/ });
	assert.equal(existsSync(join(vault, ".trash")), false, "reading leaves nothing behind");

	const piped = ["call", "obsidian_append", "-", "--vault", vault];
	assertResult(gatehouse(piped, { input: Buffer.from([0xff]) }), { status: 1, stderr: /^INVALID_ARGUMENT/ });
	assertResult(gatehouse(piped, { input: '{"path": "a.md", "content": "!"}' }), { status: 0 });
	assert.deepEqual(readFiles(vault), { "a.md": "tea!" });
});

test("a call that was killed before its first change is no entry", () => {
	const { vault, run, call } = commandsFor({});
	call("write", { path: "a.md", content: "tea" });
	mkdirSync(join(vault, ".trash/gatehouse", `${Date.now() + 1}-0000abcd`));
	for (const limit of ["1", "9"]) {
		assertResult(
			{ entries: JSON.parse(run("history", "--json", "--limit", limit).stdout) },
			{
				entries: [{ title: /write a\.md/ }],
			},
		);
	}
});

test("history lists the changes, and undo goes back through them", () => {
	const files = { "a.md": "[[b]]", "b.md": "tea" };
	const { vault, run, call } = commandsFor(files);
	assert.equal(run("history").stdout, "Nothing has been changed yet.\n");
	call("write", { path: "b.md", content: "coffee" });
	const { undoId } = JSON.parse(call("move", { source: "b.md", target: "c.md" }).stdout);
	assert.match(run("history").stdout, /move b.md c.md\n {4}moved b.md to c.md\n {4}changed a.md\n.*write b.md\n/);
	assertResult(JSON.parse(run("history", "--json", "--limit", "1").stdout)[0], { name: undoId, isUndone: false });

	assertResult(run("undo"), { status: 0, stdout: /^Undone: .*move/ });
	assertResult(run("undo", undoId), { status: 1, stderr: /^CONFLICT: .*already/ });
	assertResult(run("undo"), { status: 0, stdout: /^Undone: .*write/ });
	assertResult(run("undo"), { status: 1, stderr: /^NOT_FOUND/ });
	assertResult(run("undo", "../x"), { status: 1, stderr: /^NOT_FOUND/ });
	assert.deepEqual(readFiles(vault), files);
});

for (const [choice, left] of Object.entries({ keep: "mine", overwrite: "tea" })) {
	test(`undo leaves a later edit alone until told to ${choice} it`, () => {
		const { vault, run, call } = commandsFor({ "a.md": "tea" });
		call("write", { path: "a.md", content: "coffee" });
		writeFiles(vault, { "a.md": "mine" });
		assertResult(run("undo"), { status: 1, stderr: /^CONFLICT: .*"a.md".*--later-edits/ });
		assertResult(run("undo", "--later-edits", choice), { status: 0 });
		assert.deepEqual(readFiles(vault), { "a.md": left });
	});
}

test("setup gives whole paths, quoted for the shell", () => {
	const vault = join(makeVault({ "My Notes/": "" }), "My Notes");
	const setup = (...args) => gatehouse(["setup", ...args, "--vault", vault]).stdout;
	assert.deepEqual(JSON.parse(setup("cursor")).mcpServers.gatehouse, {
		command: PROGRAM,
		args: ["mcp", "--vault", vault],
	});
	assert.match(setup("claude-code"), /^claude mcp add gatehouse -- .* mcp --vault (['"]).*My Notes\1\n$/);
	assert.match(setup(), /Claude Code.*Claude Desktop.*Codex.*Cursor.*VS Code/s);
});

test("every command refuses a vault that is not a folder", () => {
	const folder = makeVault({ "a.md": "" });
	for (const command of [["setup"], ["history"], ["undo"], ["call", "obsidian_list"]]) {
		for (const name of ["missing", "a.md"]) {
			assertResult(gatehouse([...command, "--vault", join(folder, name)]), {
				status: 1,
				stderr: /^NOT_CONFIGURED: [^/]+$/,
			});
		}
	}
});
