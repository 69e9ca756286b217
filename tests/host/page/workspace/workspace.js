import { getLinkpath } from "obsidian-test-mocks/obsidian";
import { Events } from "../events.js";
import { Split } from "./layout.js";
import { WorkspaceLeaf } from "./leaf.js";
import { MarkdownView } from "./markdown-view.js";

const MAX_RECENT_FILES = 10;

export class Workspace extends Events {
	layoutReady = false;
	activeLeaf = null;
	viewCreators = new Map([["markdown", (leaf) => new MarkdownView(leaf)]]);
	editorExtensions = [];
	#app;
	/** The leaves of the main area that have been active, latest first. */
	#recentLeaves = [];
	#recentFiles = [];
	#announcedFile = null;

	constructor(app) {
		super();
		this.#app = app;
		this.containerEl = app.containerEl.createDiv("workspace");
		this.leftSplit = new Split(this.containerEl, "mod-left-split", "horizontal");
		this.rootSplit = new Split(this.containerEl, "mod-root", "vertical");
		this.rightSplit = new Split(this.containerEl, "mod-right-split", "horizontal");
		this.statusBarEl = app.containerEl.createDiv("status-bar");
	}

	onLayoutReady(callback) {
		if (this.layoutReady) callback();
		else this.on("layout-ready", callback);
	}

	get activeEditor() {
		return this.getActiveViewOfType(MarkdownView);
	}

	getActiveViewOfType(type) {
		return this.activeLeaf?.view instanceof type ? this.activeLeaf.view : null;
	}

	getActiveFile() {
		return this.getMostRecentLeaf()?.view.file ?? null;
	}

	getMostRecentLeaf() {
		return this.#recentLeaves[0] ?? this.rootSplit.leaves[0] ?? null;
	}

	getLastOpenFiles() {
		return this.#recentFiles.map(({ path }) => path);
	}

	getLeafById(id) {
		return this.#leaves.find((leaf) => leaf.id === id) ?? null;
	}

	getLeavesOfType(type) {
		return this.#leaves.filter(({ view }) => view.getViewType() === type);
	}

	iterateAllLeaves(visit) {
		// The app stops at the first truthy answer, which surprises callers such as `leaf => list.push(leaf)`.
		this.#leaves.some((leaf) => visit(leaf));
	}

	iterateRootLeaves(visit) {
		this.rootSplit.leaves.some((leaf) => visit(leaf));
	}

	getLayout() {
		return {
			main: this.rootSplit.serialize(),
			left: { ...this.leftSplit.serialize(), width: 300, collapsed: this.leftSplit.children.length === 0 },
			right: { ...this.rightSplit.serialize(), width: 300, collapsed: this.rightSplit.children.length === 0 },
			active: this.activeLeaf?.id,
			lastOpenFiles: this.getLastOpenFiles(),
		};
	}

	getLeaf(newLeaf = false) {
		const recent = this.getMostRecentLeaf();
		if (!newLeaf && recent?.view.navigation && !recent.pinned) return recent;
		const needsGroup = !recent || newLeaf === "split" || newLeaf === "window";
		return (needsGroup ? this.rootSplit.addTabs() : recent.parent).add(new WorkspaceLeaf(this.#app));
	}

	getLeftLeaf(split) {
		return this.#addSideLeaf(this.leftSplit, split);
	}

	getRightLeaf(split) {
		return this.#addSideLeaf(this.rightSplit, split);
	}

	async ensureSideLeaf(type, side, { active, split, reveal = true, state } = {}) {
		const leaf =
			this.getLeavesOfType(type)[0] ?? (side === "left" ? this.getLeftLeaf(split) : this.getRightLeaf(split));
		await leaf.setViewState({ type, state, active });
		if (reveal) await this.revealLeaf(leaf);
		return leaf;
	}

	detachLeavesOfType(type) {
		for (const leaf of this.getLeavesOfType(type)) leaf.detach();
	}

	async revealLeaf(leaf) {
		leaf.parent.select(leaf);
	}

	setActiveLeaf(leaf, { focus } = {}) {
		if (!leaf.parent) return;
		leaf.parent.select(leaf);
		if (focus) leaf.view.editor?.focus();
		if (leaf === this.activeLeaf) return;
		this.activeLeaf = leaf;
		if (leaf.getRoot() === this.rootSplit) this.#recentLeaves = [...new Set([leaf, ...this.#recentLeaves])];
		this.trigger("active-leaf-change", leaf);
		this.noticeActiveFile();
	}

	/** Opening a link to a missing note creates the note. */
	async openLinkText(linktext, sourcePath, newLeaf, openState) {
		const { metadataCache, vault } = this.#app;
		const linkpath = getLinkpath(linktext);
		const file =
			metadataCache.getFirstLinkpathDest(linkpath, sourcePath) ??
			(await vault.create(linkpath.replace(/(\.md)?$/, ".md"), ""));
		await this.getLeaf(newLeaf).openFile(file, openState);
	}

	updateOptions() {
		for (const { view } of this.getLeavesOfType("markdown")) view.updateOptions();
	}

	// The rest is the host's own, and no part of Obsidian's API.

	finishLayout() {
		this.setActiveLeaf(this.getLeaf());
		this.layoutReady = true;
		this.trigger("layout-ready");
	}

	removeLeaf(leaf) {
		leaf.parent.remove(leaf);
		this.#recentLeaves.remove(leaf);
		const next = this.getMostRecentLeaf() ?? this.getLeaf();
		if (leaf === this.activeLeaf) this.setActiveLeaf(next);
		this.trigger("layout-change");
	}

	noticeActiveFile() {
		const file = this.getActiveFile();
		if (file === this.#announcedFile) return;
		this.#announcedFile = file;
		if (file) this.#recentFiles = [...new Set([file, ...this.#recentFiles])].slice(0, MAX_RECENT_FILES);
		this.trigger("file-open", file);
	}

	get #leaves() {
		return [this.rootSplit, this.leftSplit, this.rightSplit].flatMap(({ leaves }) => leaves);
	}

	#addSideLeaf(side, split) {
		const tabs = split || side.children.length === 0 ? side.addTabs() : side.children[0];
		return tabs.add(new WorkspaceLeaf(this.#app));
	}
}
