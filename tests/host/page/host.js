// `window.host`: what a test can do that a plugin cannot.
import { arrayBufferToBase64, decodeKeepingBom } from "./bytes.js";
import { Rendering } from "./markdown/renderer.js";
import { noticeTexts } from "./ui/notice.js";

export function createHost(app, disk, launch) {
	const { vault, workspace } = app;

	/** Reading and editing each keep a pane of their own, so that both can be open at once. */
	async function openIn(mode, path) {
		const file = vault.getFileByPath(path);
		if (!file) throw new Error(`The vault has no file ${path}`);
		const leaf =
			workspace.getLeavesOfType("markdown").find(({ view }) => view.getMode() === mode) ??
			workspace.getLeavesOfType("empty")[0] ??
			workspace.getLeaf("split");
		await leaf.openFile(file, { state: { mode }, active: true });
		return leaf.view;
	}

	const host = {
		disk,

		/** In the app's order: plugins load on an empty index, `create` fires for every file, and metadata comes last. */
		async start() {
			app.metadataCache.hold();
			const began = performance.now();
			for (const { manifest } of launch.plugins) await host.loadPlugin(manifest.id).catch(reportError);
			const pluginLoadMs = performance.now() - began;
			vault.load();
			workspace.finishLayout();
			if (!launch.holdMetadata) app.metadataCache.release();
			return { pluginLoadMs };
		},

		/** Set to false to make `getSectionInfo` give null in the reading view. */
		set sectionInfo(available) {
			app.processors.hasSectionInfo = available;
		},

		loadPlugin: (id) => app.plugins.loadPlugin(id),
		unloadPlugin: (id) => app.plugins.unloadPlugin(id),
		makePlugin: (id) => app.plugins.makePlugin(id),
		holdMetadata: () => app.metadataCache.hold(),
		releaseMetadata: () => app.metadataCache.release(),
		answerLinkUpdate: (update = true) => app.fileManager.answerLinkUpdate(update),
		notices: () => noticeTexts,
		openSettings: (pluginId) => app.setting.openTabById(pluginId),

		render(markdown, sourcePath = "", { sectionInfo = true } = {}) {
			const el = app.containerEl.createDiv("host-render markdown-rendered");
			const rendering = new Rendering(app, el, sourcePath, { sectionInfo });
			rendering.load();
			rendering.register(() => el.remove());
			return { el, done: rendering.draw(markdown), unload: () => rendering.unload() };
		},

		async show(path) {
			await openIn("preview", path);
		},

		async edit(path) {
			(await openIn("source", path)).editor.focus();
		},

		async closeNote() {
			const leaves = workspace.getLeavesOfType("markdown");
			await Promise.all(leaves.map(({ view }) => view.save()));
			for (const leaf of leaves) leaf.detach();
		},

		command(id) {
			if (!app.commands.findCommand(id)) throw new Error(`There is no command ${id}`);
			return app.commands.executeCommandById(id);
		},

		write(entry) {
			disk.put(entry);
		},

		remove: (path) => disk.remove(path),

		read(path) {
			const bytes = disk.find(path)?.bytes;
			return bytes ? decodeKeepingBom(bytes) : null;
		},

		snapshot() {
			const visible = [...disk.vaultRoot.descendants()].filter(({ path }) => vault.isVisible(path));
			return Object.fromEntries(visible.map(({ path, bytes }) => [path, bytes ? arrayBufferToBase64(bytes) : null]));
		},

		/** Gives what the next launch starts from. */
		async quit({ crash }) {
			if (!crash) {
				await host.closeNote();
				for (const id of Object.keys(app.plugins.plugins).reverse()) app.plugins.unloadPlugin(id);
				await sleep(0); // Lets the writes that unloading started reach the disk.
			}
			return { entries: disk.toEntries(), localStorageAtCrash: crash ? Object.entries(localStorage) : null };
		},
	};
	return host;
}
