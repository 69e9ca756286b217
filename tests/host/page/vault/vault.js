// The case-sensitive index over the disk. Every write goes through the adapter, and the index follows the disk.
import { decodeDroppingBom } from "../bytes.js";
import { Events } from "../events.js";
import { normalizePath } from "../helpers.js";
import { TFile, TFolder } from "./files.js";

export class Vault extends Events {
	#disk;
	#root = new TFolder(this, "/");
	#byPath = new Map([["/", this.#root]]);
	#byNode = new Map();
	#cachedText = new WeakMap();

	constructor(disk, adapter, configDir) {
		super();
		this.#disk = disk;
		this.#byNode.set(disk.vaultRoot, this.#root);
		this.adapter = adapter;
		this.configDir = configDir;
	}

	static recurseChildren(folder, visit) {
		visit(folder);
		for (const child of folder.children ?? []) Vault.recurseChildren(child, visit);
	}

	getName() {
		return this.adapter.getName();
	}

	getRoot() {
		return this.#root;
	}

	getAbstractFileByPath(path) {
		return this.#byPath.get(path) ?? null;
	}

	getFileByPath(path) {
		const file = this.#byPath.get(path);
		return file instanceof TFile ? file : null;
	}

	getFolderByPath(path) {
		const folder = this.#byPath.get(path);
		return folder instanceof TFolder ? folder : null;
	}

	getAllLoadedFiles() {
		return [...this.#byPath.values()];
	}

	getAllFolders(includeRoot) {
		return this.getAllLoadedFiles().filter((entry) => entry instanceof TFolder && (includeRoot || !entry.isRoot()));
	}

	getFiles() {
		return this.getAllLoadedFiles().filter((entry) => entry instanceof TFile);
	}

	getMarkdownFiles() {
		return this.getAllLoadedFiles().filter((entry) => entry.extension === "md");
	}

	getResourcePath(file) {
		return this.adapter.getResourcePath(file.path);
	}

	async read(file) {
		return (await this.adapter.read(file.path)).replace(/^\ufeff/, "");
	}

	async cachedRead(file) {
		await null;
		if (!this.#cachedText.has(file)) this.#cachedText.set(file, decodeDroppingBom(this.#disk.read(file.path)));
		return this.#cachedText.get(file);
	}

	readBinary(file) {
		return this.adapter.readBinary(file.path);
	}

	create(path, text, times) {
		return this.#create(path, "File", (target) => this.adapter.write(target, text, times));
	}

	createBinary(path, buffer, times) {
		return this.#create(path, "File", (target) => this.adapter.writeBinary(target, buffer, times));
	}

	createFolder(path) {
		return this.#create(path, "Folder", (target) => this.adapter.mkdir(target));
	}

	copy(entry, newPath) {
		return this.#create(newPath, "File", (target) => this.adapter.copy(entry.path, target));
	}

	modify(file, text, times) {
		return this.adapter.write(file.path, text, times);
	}

	modifyBinary(file, buffer, times) {
		return this.adapter.writeBinary(file.path, buffer, times);
	}

	append(file, text, times) {
		return this.adapter.append(file.path, text, times);
	}

	appendBinary(file, buffer, times) {
		return this.adapter.appendBinary(file.path, buffer, times);
	}

	process(file, change, times) {
		return this.adapter.process(file.path, change, times);
	}

	rename(entry, newPath) {
		return this.adapter.rename(entry.path, normalizePath(newPath));
	}

	delete(entry, force) {
		return entry instanceof TFolder ? this.adapter.rmdir(entry.path, force) : this.adapter.remove(entry.path);
	}

	trash(entry) {
		return this.adapter.trashLocal(entry.path);
	}

	/** Checks, then writes, so two creations of one path at once both succeed. A hidden path gives null. */
	async #create(path, kind, write) {
		const target = normalizePath(path);
		if (await this.adapter.exists(target)) throw new Error(`${kind} already exists.`);
		await write(target);
		return this.getAbstractFileByPath(target);
	}

	// The rest is the host's own, and no part of Obsidian's API.

	getConfig(key) {
		const bytes = this.#disk.find(`${this.configDir}/app.json`)?.bytes;
		return bytes && JSON.parse(decodeDroppingBom(bytes))[key];
	}

	isVisible(path) {
		return path !== null && !/(^|\/)\./.test(path) && !`${path}/`.startsWith(`${this.configDir}/`);
	}

	load() {
		for (const node of this.#disk.vaultRoot.children.values()) this.#follow(node);
		this.#disk.on("change", (node) => this.#follow(node));
	}

	#follow(node) {
		const { path } = node;
		const entry = this.#byNode.get(node);
		if (!this.isVisible(path)) {
			if (entry) this.#drop(node, entry);
		} else if (!entry) {
			this.#add(node, path);
		} else if (entry.path !== path) {
			this.#move(node, entry);
		} else if (node.bytes) {
			this.#refresh(node, entry);
			this.trigger("modify", entry);
		}
	}

	#add(node, path) {
		const entry = node.bytes ? new TFile(this, path) : new TFolder(this, path);
		if (node.bytes) this.#refresh(node, entry);
		this.#byNode.set(node, entry);
		this.#byPath.set(path, entry);
		this.#setParent(entry, this.#byNode.get(node.parent));
		this.trigger("create", entry);
		for (const child of node.children?.values() ?? []) this.#follow(child);
	}

	#move(node, entry) {
		this.#setParent(entry, this.#byNode.get(node.parent));
		const renames = [];
		for (const moved of [node, ...node.descendants()]) {
			const movedEntry = this.#byNode.get(moved);
			if (!movedEntry) continue;
			renames.push([movedEntry, movedEntry.path]);
			this.#byPath.delete(movedEntry.path);
			movedEntry.setPath(moved.path);
			this.#byPath.set(movedEntry.path, movedEntry);
		}
		for (const rename of renames) this.trigger("rename", ...rename);
	}

	#drop(node, entry) {
		// Last first, so that each child is found at once at the end of its parent's list.
		for (const child of [...(node.children?.values() ?? [])].reverse()) this.#follow(child);
		this.#byNode.delete(node);
		this.#byPath.delete(entry.path);
		this.#cachedText.delete(entry);
		this.#setParent(entry, null);
		this.trigger("delete", entry);
	}

	#refresh({ bytes, ctime, mtime }, file) {
		file.stat = { ctime, mtime, size: bytes.length };
		this.#cachedText.delete(file);
	}

	#setParent(entry, parent) {
		entry.parent?.children.splice(entry.parent.children.lastIndexOf(entry), 1);
		entry.parent = parent;
		parent?.children.push(entry);
	}
}
