/** In the page: installs `window.bench`, whose timers each give `{ ms, longestTaskMs, answer }`. */
export function installTimers() {
	const PATIENCE_MS = 120_000;
	const { app, host } = window;
	const caller = host.makePlugin("benchmark");
	const plugin = () => app.plugins.getPlugin("gatehouse");
	const afterFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
	const shown = () => document.querySelector(".markdown-reading-view .gatehouse-block")?.textContent ?? "";
	const shownAnswer = () => /Answer: (.*);/.exec(shown())?.[1];
	let began;

	/** Calls `look` now and at each change to the page, until it gives something or `signal` aborts. */
	function until(look, signal = AbortSignal.timeout(PATIENCE_MS)) {
		return new Promise((resolve, reject) => {
			const check = () => {
				const found = look();
				if (!found) return;
				observer.disconnect();
				resolve(found);
			};
			const observer = new MutationObserver(check);
			observer.observe(document.body, { subtree: true, childList: true, characterData: true });
			signal.addEventListener("abort", () => (observer.disconnect(), reject(new Error(`It shows: ${shown()}`))));
			check();
		});
	}

	/** Presses each button that stands before a run. The clock starts again at each, so only the last one counts. */
	function pressButtons(signal) {
		const pressed = new WeakSet();
		const press = () => {
			for (const button of document.querySelectorAll(".modal button, .gatehouse-block button")) {
				if (pressed.has(button) || !/^(Review|Allow|Run)$/.test(button.textContent)) continue;
				pressed.add(button);
				began = performance.now();
				button.click();
			}
		};
		until(press, signal).catch(() => undefined);
	}

	async function timed(work, { presses = false } = {}) {
		await afterFrame();
		// The browser reports only tasks of 50 ms and more.
		const tasks = [];
		const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
		observer.observe({ type: "longtask" });
		const pressing = new AbortController();
		began = performance.now();
		if (presses) pressButtons(pressing.signal);
		const answer = await work().finally(() => pressing.abort());
		const ms = performance.now() - began;
		await afterFrame();
		tasks.push(...observer.takeRecords());
		observer.disconnect();
		return { ms, longestTaskMs: Math.max(0, ...tasks.map(({ duration }) => duration)), answer };
	}

	/** The app indexes in a worker, and the stand-in on the UI thread, so that waits until the clock has stopped. */
	function timedAlone(work, options) {
		host.holdMetadata();
		return timed(work, options);
	}

	async function execute(code) {
		const { status, value, message } = await plugin().api.forPlugin(caller).execute(code, { timeoutMs: null });
		if (status !== "success") throw new Error(`${status}: ${message}`);
		return /Answer: (.*);/.exec(value)?.[1];
	}

	window.bench = {
		/** Drops all that the plugin holds of the vault. Its own start is timed by the main benchmark. */
		async relaunch() {
			await host.unloadPlugin("gatehouse");
			await host.loadPlugin("gatehouse");
			await timed(() => execute("return 1;"), { presses: true });
		},

		async throughApi({ code, editing }) {
			if (editing) await host.edit(editing);
			return timedAlone(() => execute(code), { presses: true });
		},

		async throughBlock({ code, editing }) {
			host.write({ path: "Block.md", text: `\`\`\`safe-js\n${code}\n\`\`\`\n` });
			host.releaseMetadata();
			await host.show("Block.md");
			await until(() => shown().includes("Review"));
			if (editing) await host.edit(editing);
			return timedAlone(() => until(shownAnswer), { presses: true });
		},

		async tidy() {
			await host.closeNote();
			if (host.read("Block.md") !== null) host.remove("Block.md");
			host.releaseMetadata();
		},

		/** Those of these files whose text is another. */
		differing: (json) =>
			Object.entries(JSON.parse(json)).flatMap(([path, text]) => (host.read(path) === text ? [] : path)),

		undo() {
			const { core } = plugin().services;
			return timedAlone(async () => core.command("undo", await core.command("lastRun"), { choice: "ask" }));
		},

		async listHistory() {
			const sample = await timedAlone(() => {
				host.command("gatehouse:open-history");
				return until(() => document.querySelectorAll(".gatehouse-run").length);
			});
			for (const leaf of app.workspace.getLeavesOfType("gatehouse-history")) leaf.detach();
			return sample;
		},

		/** From a note's being saved until the block on show has another answer. */
		rerun(note) {
			const before = shownAnswer();
			host.releaseMetadata();
			return timed(() => {
				host.write(note);
				return until(() => shownAnswer() !== before && shownAnswer());
			});
		},
	};
}
