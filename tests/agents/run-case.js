// A case is `{name, files, flags?, steps, changes?}`. `changes` are the files that differ at the end, with `null` for
// one that is gone. A step is `[tool, arguments, expected]`, or `{owner: files}` for an edit made by someone else.
// `changesInApp` replace some of the `changes` where Obsidian spells the links that it mends in its own way.
import assert from "node:assert/strict";
import { hash } from "node:crypto";

export const revision = (content) => hash("sha256", content);
export const fails = (code, message = /./) => ({ error: { code, message } });
export const settings = (values) => ({ ".obsidian/plugins/gatehouse/data.json": JSON.stringify(values) });

/** `actual` without the keys that `expected` does not name, and with a pattern in place of the text that it matches. */
function narrowed(actual, expected) {
	if (expected instanceof RegExp) return typeof actual === "string" && expected.test(actual) ? expected : actual;
	if (!actual || !expected || typeof actual !== "object" || typeof expected !== "object") return actual;
	if (Array.isArray(actual)) return actual.map((item, index) => narrowed(item, expected[index]));
	return Object.fromEntries(Object.keys(expected).map((key) => [key, narrowed(actual[key], expected[key])]));
}

/** An `error` that was not expected fails too. */
export function assertResult(actual, expected = {}) {
	const wanted = { error: undefined, ...expected };
	assert.deepEqual(narrowed(actual, wanted), wanted);
}

/** The host starts with the case's files and flags. `readFiles` leaves out dot folders. */
export async function runCase({ files, steps, changes }, { call, writeFiles, readFiles }) {
	for (const [index, step] of steps.entries()) {
		if (step.owner) {
			await writeFiles(step.owner);
			continue;
		}
		const [tool, input, expected] = step;
		const result = await call(tool, input);
		try {
			assertResult(result, expected);
		} catch (cause) {
			throw new Error(`Step ${index + 1}, ${tool} ${JSON.stringify(input).slice(0, 200)}: ${cause.message}`);
		}
	}
	const isListed = ([path, content]) => content !== null && !/(^|\/)\.|\/$/.test(path);
	assert.deepEqual(await readFiles(), Object.fromEntries(Object.entries({ ...files, ...changes }).filter(isListed)));
}
