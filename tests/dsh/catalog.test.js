import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Connection } from "../../dsh-bundle/src/connection.js";
import { programPath } from "../../scripts/build/program.js";
import { readJson, ROOT, writeAtomically } from "../../scripts/files.js";

const CATALOG = join(ROOT, "dsh-bundle/src/catalog.generated.json");

test("the bundle carries the core's own tool definitions and guidance", async (t) => {
	const connection = new Connection({
		program: programPath("debug"),
		args: ["mcp", "--vault", join(ROOT, "no-vault-is-needed")],
	});
	t.after(() => connection.close());
	const { instructions } = await connection.greet();
	const { tools } = await connection.request("tools/list", {}, t.signal);

	if (process.env.UPDATE_EXPECT) writeAtomically(CATALOG, `${JSON.stringify({ instructions, tools }, null, "\t")}\n`);
	assert.deepEqual(
		readJson(CATALOG),
		{ instructions, tools },
		"To update: UPDATE_EXPECT=1 npm run test:dsh -- catalog",
	);
});
