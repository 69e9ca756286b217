// Tables of calls: each row is an expression for a script, and what it has to give.
import assert from "node:assert/strict";
import { inspect, isDeepStrictEqual } from "node:util";

export const OK = { ok: true };

/** For runs that do much, so that a slow machine does not fail them. */
export const NO_TIME_LIMIT = { timeoutMs: null };

export const anyNumber = (value) => typeof value === "number";

/** A call that fails with this code, and with a message that matches. */
export const refused = (code, message = /./) => ({ failedWith: code, message });

export function file(path, size = anyNumber) {
	const name = path.split("/").pop();
	const [, basename, extension] = /^(.*)\.(.*)$/.exec(name);
	return { path, name, basename, extension, type: "file", stat: { size, ctime: anyNumber, mtime: anyNumber } };
}

export const folder = (path) => ({ path, name: path.split("/").pop(), type: "folder", isRoot: path === "/" });

/** Deep equality, in which a pattern or a function may stand for a value. */
function fits(actual, expected) {
	if (expected instanceof RegExp) return typeof actual === "string" && expected.test(actual);
	if (typeof expected === "function") return expected(actual);
	if (typeof expected !== "object" || !expected || !actual) return actual === expected;
	const keys = Object.keys(expected).sort();
	return (
		Array.isArray(actual) === Array.isArray(expected) &&
		isDeepStrictEqual(Object.keys(actual).sort(), keys) &&
		keys.every((key) => fits(actual[key], expected[key]))
	);
}

const PRELUDE = `
const { vault, metadata, frontmatter, fileManager, workspace, editor, network, storage, globalStorage } = api;
const at = (line, ch) => ({ line, ch });
const paths = (entries) => entries.map((entry) => entry.path);
const text = async (path) => (await vault.readFresh(path)).content;
const outcome = (call) => call().catch(({ code, message }) => ({ failedWith: code, message }));
`;

/** What each expression gives, or how it fails, when one script evaluates them in turn. */
export function outcomes(app, permissions, expressions, options) {
	const calls = expressions.map((expression) => `await outcome(async () => (${expression})),`);
	return app.run(permissions, `${PRELUDE}return [\n${calls.join("\n")}\n];`, { ...NO_TIME_LIMIT, ...options });
}

/** Reports every row that is wrong, not only the first. */
export async function checkCalls(app, permissions, rows, options) {
	const expressions = rows.map(([expression]) => expression);
	const given = await outcomes(app, permissions, expressions, options);
	const shown = (value) => inspect(value, { depth: null, breakLength: Infinity, maxStringLength: 400 });
	const wrong = rows.flatMap(([expression, expected], index) =>
		fits(given[index], expected) ? [] : `${expression}\n    gave ${shown(given[index])}\n    not  ${shown(expected)}`,
	);
	if (wrong.length > 0) assert.fail(wrong.join("\n"));
}

/** Like `checkCalls`, for rows that must leave every file as it is. */
export async function checkHarmless(app, permissions, rows, options) {
	const before = await app.snapshot();
	await checkCalls(app, permissions, rows, options);
	assert.deepEqual(await app.snapshot(), before);
}

/** The names of all methods in `api`, such as `vault.read`. */
export const methodNames = (app) =>
	app.run(
		[],
		"return Object.entries(api).flatMap(([space, methods]) => Object.keys(methods).map((it) => `${space}.${it}`));",
	);
