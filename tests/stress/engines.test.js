import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { join } from "node:path";

const BLOCK_TESTS = join(import.meta.dirname, "engines/block-tests.js");

/** The tests that expect what only V8 does, by the start of their names. Any other failure, or one fewer, is news. */
const DIFFERENT_IN_WEBKIT = {
	"It has no `using` yet": ["const seen = []; using it"],
	"Its messages differ": [
		'new URL("x")',
		'atob("*")',
		'import { k } from "lib/m.js"; k = 1',
		'import * as m from "lib/m.js"; m.k = 1',
	],
	"Its tail calls make this an endless loop": ["const f = () => f()"],
	"Its stacks name no line or module of a script": [
		"utils.tag('')",
		"a stack holds only the script's own frames",
		'import { fail } from "lib/windows.js"; fail()',
		'import { read } from "lib/reads.js"; return (await read()).content',
		"blocks import too",
	],
};

function checkEngine(context, engine, expectedFailures) {
	// Node's runner would otherwise report in its private format.
	const env = { ...process.env, ENGINE: engine, NODE_TEST_CONTEXT: undefined };
	const { stdout } = spawnSync(process.execPath, ["--test-reporter=tap", BLOCK_TESTS], { env, encoding: "utf8" });
	const failures = [...stdout.matchAll(/not ok \d+ - (.*)\n[^]*?failureType: '(\w+)'[^]*?\n +\.\.\.\n/g)]
		.filter(([, , type]) => type !== "subtestsFailed")
		.map(([report, name]) => ({ report, name: expectedFailures.find((start) => name.startsWith(start)) }));
	assert.deepEqual(
		failures.filter(({ name }) => !name).map(({ report }) => report),
		[],
	);
	assert.deepEqual(failures.map(({ name }) => name).sort(), expectedFailures.toSorted());
	assert.match(stdout, /^ok \d+ - this is the engine/m);
	context.diagnostic(`${/^# pass (\d+)/m.exec(stdout)[1]} passed, ${failures.length} differ`);
}

test("blocks work in WebKit", (context) =>
	checkEngine(context, "webkit.js", Object.values(DIFFERENT_IN_WEBKIT).flat()));

test("blocks work where workers start with Node", (context) => checkEngine(context, "node-workers.js", []));
