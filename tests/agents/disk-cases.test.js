import { test } from "node:test";
import { CASES } from "./cases.js";
import { WITHOUT_APP } from "./cases/without-app.js";
import { runCase } from "./run-case.js";
import { connect, makeVault, readFiles, writeFiles } from "./support.js";

for (const entry of [...CASES, ...WITHOUT_APP]) {
	test(entry.name, async () => {
		const vault = makeVault(entry.files);
		const { call } = await connect(vault, entry.flags);
		await runCase(entry, { call, writeFiles: (files) => writeFiles(vault, files), readFiles: () => readFiles(vault) });
	});
}
