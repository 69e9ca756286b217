// Tables of scripts: many rows in one app, each reported as a test of its own.
import assert from "node:assert/strict";

/** Compares only the members that `expected` names. A pattern matches a string. */
export function assertHas(actual, expected) {
	const shown = JSON.stringify(actual)?.slice(0, 500);
	for (const [key, wanted] of Object.entries(expected)) {
		if (wanted instanceof RegExp) assert.match(String(actual[key]), wanted, `${key} should match ${wanted}: ${shown}`);
		else assert.deepEqual(actual[key], wanted, `${key} should be ${JSON.stringify(wanted)}: ${shown}`);
	}
}

export const gives = (value) => ({ status: "success", value });
export const throws = (message, more) => ({ status: "runtime-error", message, ...more });

/** Each row is `[code, expected, options]`, where `expected` holds members of what `execute` resolves to. */
export async function checkRows(context, execute, rows) {
	for (const [code, expected, options] of rows) {
		const name = `${String(code).replace(/\s+/g, " ").slice(0, 100)} ${options ? JSON.stringify(options) : ""}`;
		await context.test(name.trim() || "(empty)", async () => assertHas(await execute(code, options), expected));
	}
}
