import { CASES } from "./cases.js";
import { linkedTest } from "./app-support.js";
import { runCase } from "./run-case.js";
import { readFiles, writeFiles } from "./support.js";

/** In the page. With Obsidian closed there is nobody to ask, which is the same as a refusal. */
function rejectEveryRequest() {
	const observer = new MutationObserver(() => document.querySelector(".gatehouse-review .modal-close-button")?.click());
	observer.observe(document.body, { childList: true });
}

for (const entry of CASES) {
	const flags = ["--mode", "companion", ...(entry.flags ?? [])];
	linkedTest(entry.name, { files: entry.files, flags }, async ({ page, vault }, { call }) => {
		await page.evaluate(rejectEveryRequest);
		const changes = { ...entry.changes, ...entry.changesInApp };
		await runCase(
			{ ...entry, changes },
			{ call, writeFiles: (files) => writeFiles(vault, files), readFiles: () => readFiles(vault) },
		);
	});
}
