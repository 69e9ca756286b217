// What a side costs in memory once it has run one block and come to rest.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../host/driver.js";
import { installNoSandbox, NO_SANDBOX_ID } from "./no-sandbox.js";
import { median } from "./report.js";
import { timeNote } from "./timers.js";

const REST_MS = 12_000;
const LAUNCHES = 3;
const NOTE = { "Block.md": "```safe-js\nreturn 'Sum: ' + (1 + 1);\n```\n" };

/** Pages that processes share count in part to each, so the sum counts them once. */
const megabytesOf = (pid) =>
	(Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]) * 1024) / 1e6;

/** The sum over all processes of a browser of the side's own, in MB. */
async function measureOnce({ folder, data }) {
	const browser = await launch();
	try {
		const { page } = await browser.open({ files: NOTE, plugins: folder ? [folder] : [], data });
		if (!folder) await page.evaluate(installNoSandbox, NO_SANDBOX_ID);
		await page.evaluate(timeNote, { path: "Block.md", texts: ["Sum: 2"] });
		await sleep(REST_MS);
		const session = await page.context().browser().newBrowserCDPSession();
		const { processInfo } = await session.send("SystemInfo.getProcessInfo");
		return processInfo.reduce((sum, { id }) => sum + megabytesOf(id), 0);
	} finally {
		await browser.close();
	}
}

async function measureSide(side) {
	const samples = [];
	while (samples.length < LAUNCHES) samples.push(await measureOnce(side));
	return median(samples);
}

export async function measureIdleMemory({ plain, ...plugins }) {
	if (process.platform !== "linux") return "Idle memory is measured only on Linux.";
	const without = await measureSide(plain);
	const totals = [];
	for (const side of Object.values(plugins)) totals.push(`${side.name} ${(await measureSide(side)).toFixed(0)} MB`);
	return `The browser's idle memory: ${totals.join(", ")}, no sandbox ${without.toFixed(0)} MB.`;
}
