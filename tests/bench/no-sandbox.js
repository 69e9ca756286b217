export const NO_SANDBOX_ID = "no-sandbox";

/** Runs in the page. Makes a plugin with the same entry points, whose `api` calls `app` directly and checks nothing. */
export function installNoSandbox(id) {
	const { app, host, obsidian } = window;
	const { vault, metadataCache, workspace } = app;
	const file = (path) => vault.getFileByPath(path);
	const api = {
		vault: {
			list: async () => ({ files: vault.getAllLoadedFiles() }),
			exists: async (path) => ({ value: vault.getAbstractFileByPath(path) !== null }),
			read: async (path) => ({ path, content: await vault.cachedRead(file(path)) }),
			modify: (path, content) => vault.modify(file(path), content),
		},
		metadata: {
			getFileCache: async (path) => ({ value: metadataCache.getFileCache(file(path)) }),
			getResolvedLinks: async () => ({ links: metadataCache.resolvedLinks }),
		},
		editor: {
			getLine: async (line) => ({ value: workspace.activeEditor.editor.getLine(line) }),
			replaceRange: async (...args) => workspace.activeEditor.editor.replaceRange(...args),
		},
		storage: {
			get: async (key) => ({ value: app.loadLocalStorage(key) }),
			set: async (key, value) => app.saveLocalStorage(key, value),
		},
	};
	const AsyncFunction = (async () => {}).constructor;
	const run = (code) => new AsyncFunction("api", `"use strict";\n${code}`)(api);

	const plugin = host.makePlugin(id);
	plugin.api = { forPlugin: () => ({ execute: async (code) => ({ status: "success", value: await run(code) }) }) };
	plugin.registerMarkdownCodeBlockProcessor("safe-js", async (code, el, context) => {
		const value = await run(code);
		if (value.format !== "markdown") return void el.createEl("pre", { text: value });
		const owner = new obsidian.MarkdownRenderChild(el);
		context.addChild(owner);
		await obsidian.MarkdownRenderer.render(app, value.content, el, context.sourcePath, owner);
	});
}
