// What saving a note costs the UI thread while 50 blocks, none of which has read it, are on show.
import { median } from "./report.js";

const BLOCKS = 50;
const SAVES = 20;

/** Half read a note and half run a query. Each leaves a new random number when it runs. */
function blockSource(index, paths) {
	const reading = `// @permission vault:read\nawait api.vault.read(${JSON.stringify(paths[index])});`;
	const query = { where: { status: "active", rating: 1 + (index % 5) }, limit: 10 + index };
	const querying = `// @permission metadata:read\nawait api.metadata.query(${JSON.stringify(query)});`;
	return `\`\`\`safe-js\n${index % 2 ? reading : querying}\nreturn "Ran " + Math.random();\n\`\`\`\n`;
}

/** In the page. Times the plugin's listeners, and the timers and microtasks that they start. */
function installMeter() {
	const meter = (window.meter = { ms: 0, isInside: false });
	const timed =
		(callback) =>
		(...args) => {
			const [began, wasInside] = [performance.now(), meter.isInside];
			meter.isInside = true;
			try {
				return callback(...args);
			} finally {
				meter.isInside = wasInside;
				if (!wasInside) meter.ms += performance.now() - began;
			}
		};
	for (const name of ["setTimeout", "queueMicrotask"]) {
		const start = window[name].bind(window);
		window[name] = (callback, ...rest) => start(meter.isInside ? timed(callback) : callback, ...rest);
	}
	// The host's own listeners are in place by now, so every later one is the plugin's.
	const emitters = [window.app.vault, window.app.metadataCache];
	for (const emitter of emitters) {
		const on = emitter.on.bind(emitter);
		emitter.on = (name, callback, ...rest) => on(name, timed(callback), ...rest);
	}
	return window.host.start();
}

export async function measureUnrelatedSave(browser, folder, files) {
	console.error("Gatehouse: 50 live blocks");
	const note = Array.from({ length: BLOCKS }, (_, index) => blockSource(index, Object.keys(files))).join("\n");
	const app = await browser.open({
		plugins: [folder],
		files: { ...files, "Live.md": note, "Other.md": "" },
		paused: true,
	});
	const { page } = app;
	await page.evaluate(installMeter);
	await app.show("Live.md");
	for (const block of await page.locator(".gatehouse-block").all()) {
		await block.getByRole("button", { name: "Review" }).click();
		await page.locator(".modal button.mod-cta").click();
		await block.getByText("Ran 0").waitFor();
	}

	const outputs = () => page.locator(".gatehouse-output").allTextContents();
	const before = await outputs();
	const times = [];
	for (let save = 0; save <= SAVES; save++) {
		await page.evaluate(() => (window.meter.ms = 0));
		await app.write("Other.md", `---\nstatus: idea\n---\n${Object.values(files)[save].split("---")[2]}`);
		await page.waitForTimeout(500);
		if (save > 0) times.push(await page.evaluate(() => window.meter.ms));
	}
	const reruns = (await outputs()).filter((text, index) => text !== before[index]).length;
	await app.close();
	const cost = `${median(times).toFixed(2)} ms (median of ${SAVES} saves, at most ${Math.max(...times).toFixed(2)} ms)`;
	return `With ${before.length} live blocks open, saving an unrelated note re-ran ${reruns} and cost the UI thread ${cost}.`;
}
