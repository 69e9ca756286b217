// These run in the page, so that the driver's own delays stay out of the times.

export async function timeScript({ pluginId, code }) {
	const { app, host } = window;
	const caller = app.plugins.getPlugin("benchmark") ?? host.makePlugin("benchmark");
	const api = app.plugins.getPlugin(pluginId).api.forPlugin(caller);
	const began = performance.now();
	const { status, value, message } = await api.execute(code, { timeoutMs: null });
	const ms = performance.now() - began;
	if (status !== "success") throw new Error(`${status}: ${message}`);
	return { ms, answer: value };
}

export async function timeNote({ path, texts, atLaunch, longOutput }) {
	const PATIENCE_MS = 60_000;
	const { host } = window;
	const shownText = () => document.querySelector(".markdown-reading-view")?.textContent ?? "";
	const afterFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
	const untilShown = () =>
		new Promise((resolve, reject) => {
			const timer = setTimeout(() => reject(new Error(`The note shows: ${shownText().slice(0, 500)}`)), PATIENCE_MS);
			new MutationObserver((_, observer) => {
				const shown = shownText();
				if (!texts.every((text) => shown.includes(text))) return;
				observer.disconnect();
				clearTimeout(timer);
				resolve();
			}).observe(document.body, { subtree: true, childList: true, characterData: true });
		});

	// The browser reports only tasks of 50 ms and more.
	const longTasks = [];
	const taskObserver = new PerformanceObserver((list) => longTasks.push(...list.getEntries()));
	taskObserver.observe({ type: "longtask" });

	const startUp = atLaunch && (await host.start());
	const began = performance.now();
	await Promise.all([untilShown(), host.show(path)]);
	if (longOutput) await afterFrame();
	const ms = performance.now() - began;

	await afterFrame();
	longTasks.push(...taskObserver.takeRecords());
	taskObserver.disconnect();
	const count = (selector) => document.querySelectorAll(`.markdown-reading-view ${selector}`).length;
	return {
		ms: atLaunch === "load" ? startUp.pluginLoadMs : ms,
		longestTaskMs: Math.max(0, ...longTasks.map(({ duration }) => duration)),
		answer: longOutput ? ["h2", "li", "td", "blockquote", "a.internal-link"].map(count) : texts,
	};
}
