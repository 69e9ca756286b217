import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { packBundle } from "../../scripts/build/archives.js";
import { Bench, call } from "./support.js";

test("the packed bundle installs into a fresh profile, and runs a tool", async (context) => {
	const bench = new Bench();
	await bench.create();
	context.after(() => bench.remove());
	const tarball = packBundle(bench.dsh.folder);
	await bench.dsh.addPlugin(tarball);
	rmSync(tarball);
	bench.program = join(bench.dsh.folder, "gatehouse");
	bench.writeProgram({ gatehouseHome: join(bench.dsh.folder, "link") });
	await bench.restart();

	bench.write("Tea.md", "Oolong\n");
	const { results } = await bench.turn([call("search", { query: "oolong" })]);
	assert.match(results[0].text, /^Tea\.md:1: Oolong$/m);
});
