// Runs the rows on each side: a built plugin, or no sandbox at all.
import { setTimeout as sleep } from "node:timers/promises";
import { fence, script } from "../browser/sources.js";
import { readPluginFolder } from "../host/plugin-folder.js";
import { installNoSandbox, NO_SANDBOX_ID } from "./no-sandbox.js";
import { timeNote, timeScript } from "./timers.js";

/** Keeps one run's clean-up, such as ending or replacing workers, out of the next one's time. */
const PAUSE_MS = 500;
const NOTE = "Blocks.md";

/** Gives the one approval that `work` may ask for. */
async function approving(page, work) {
	let isDone = false;
	const finish = () => (isDone = true);
	work.then(finish, finish);
	const review = page.locator('.markdown-reading-view button:has-text("Review")');
	const allow = page.locator(".modal button.mod-cta");
	while (!isDone && !(await review.or(allow).isVisible())) await sleep(100);
	if (isDone) return work;
	if (await review.isVisible()) await review.click();
	await allow.click();
	return work;
}

class Side {
	#browser;
	#files;
	#side;
	#app = null;

	constructor(browser, files, side) {
		this.#browser = browser;
		this.#files = files;
		this.#side = side;
	}

	/** Run 0 gives the approval, if one is asked for. */
	async sample(row, run) {
		const app = (this.#app ??= await this.#open(row.atLaunch ? { paused: true } : { files: this.#files }));
		const time = await (row.script ? this.#prepareScript(row) : this.#prepareNote(row, run));
		await sleep(PAUSE_MS);
		const sample = await (run === 0 ? approving(app.page, time()) : time());
		const outcome = await row.after?.(app);
		await this.#tidy();
		if (app.errors.length > 0) throw app.errors[0];
		if (row.atLaunch) await this.close();
		return { ...sample, answer: [sample.answer, outcome] };
	}

	async close() {
		await this.#app?.close();
		this.#app = null;
	}

	async #open(options) {
		const { folder, data } = this.#side;
		const app = await this.#browser.open({ ...options, plugins: folder ? [folder] : [], data });
		if (!folder) await app.page.evaluate(installNoSandbox, NO_SANDBOX_ID);
		return app;
	}

	async #prepareScript(row) {
		const { folder, isOurs } = this.#side;
		const pluginId = folder ? readPluginFolder(folder).manifest.id : NO_SANDBOX_ID;
		const code = script(row.permissions ?? [], (isOurs && row.ourScript) || row.script);
		await row.before?.(this.#app, this.#files);
		return () => this.#app.page.evaluate(timeScript, { pluginId, code });
	}

	async #prepareNote({ blocks, permissions = [], atLaunch, longOutput }, run) {
		const fences = blocks(run).map((block) => fence(script(permissions, block.script)));
		await this.#app.write(NOTE, fences.join("\n"));
		const texts = blocks(run).map(({ shows }) => shows);
		return () => this.#app.page.evaluate(timeNote, { path: NOTE, texts, atLaunch, longOutput });
	}

	/** Leaves only the generated notes, so that no row depends on which rows ran before it. */
	async #tidy() {
		await this.#app.closeNote();
		await this.#app.page.evaluate(() => {
			const looseFiles = window.app.vault.getRoot().children.filter((entry) => !entry.children);
			for (const { path } of looseFiles) window.host.remove(path);
		});
	}
}

/** Gives each side its `samples`, by row. The sides take turns, so that a slow minute is slow for all. */
export async function measureSides(browser, sides, { rows, files, runs }) {
	const subjects = new Map(sides.map((side) => [side, new Side(browser, files, side)]));
	for (const side of sides) side.samples = new Map(rows.map((row) => [row, []]));
	for (const row of rows) {
		console.error(row.name);
		if (row.atLaunch) for (const subject of subjects.values()) await subject.close();
		for (let run = 0; run <= runs; run++) {
			for (const [side, subject] of subjects) {
				const sample = await subject.sample(row, run);
				// The first run only warms up.
				if (run > 0) side.samples.get(row).push(sample);
			}
		}
	}
	for (const subject of subjects.values()) await subject.close();
}
