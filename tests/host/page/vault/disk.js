// A byte-exact disk in memory. Like the usual one on macOS, it ignores letter case and Unicode form in names.
import { arrayBufferToBase64, base64ToArrayBuffer, encode } from "../bytes.js";
import { Events } from "../events.js";

const REASONS = {
	EEXIST: "file already exists",
	EINVAL: "invalid argument",
	EISDIR: "illegal operation on a directory",
	ENOENT: "no such file or directory",
	ENOSPC: "no space left on device",
	ENOTDIR: "not a directory",
	ENOTEMPTY: "directory not empty",
};

export const diskError = (code, path) => Object.assign(new Error(`${code}: ${REASONS[code]}, '${path}'`), { code });

const fold = (name) => name.normalize().toLowerCase();

export function splitPath(path) {
	const slash = path.lastIndexOf("/");
	return { folder: path.slice(0, Math.max(slash, 0)), name: path.slice(slash + 1) };
}

/** A folder has `children`. A file has `bytes`, which are replaced and never changed in place. */
class DiskNode {
	name = "";
	parent = null;
	isSymlink = false;
	isVaultRoot = false;
	ctime = Date.now();
	mtime = this.ctime;

	constructor(bytes) {
		this.bytes = bytes;
		this.children = bytes ? undefined : new Map();
	}

	/** The path from the vault, spelled as on disk; null for what is removed or lies outside. */
	get path() {
		if (this.isVaultRoot) return "";
		const above = this.parent?.path ?? null;
		if (above === null) return null;
		return above ? `${above}/${this.name}` : this.name;
	}

	moveTo(parent, name) {
		this.parent?.children.delete(fold(this.name));
		this.parent = parent;
		this.name = name;
		parent?.children.set(fold(name), this);
		return this;
	}

	*descendants() {
		for (const child of this.children?.values() ?? []) {
			yield child;
			yield* child.descendants();
		}
	}
}

/** Triggers "change" with each node that was made, written, moved or removed. Paths start at the vault. */
export class Disk extends Events {
	root = new DiskNode();
	#failsToWrite = null;
	#tears = false;

	constructor(basePath = "/vaults/Test vault") {
		super();
		this.basePath = basePath;
		this.vaultRoot = Object.assign(this.makeFolders(basePath, this.root), { isVaultRoot: true });
	}

	/** Simulates a full disk for the paths that `predicate` accepts; null ends that. A torn write leaves its first half. */
	failWrites(predicate, { tears = false } = {}) {
		this.#failsToWrite = predicate;
		this.#tears = tears;
	}

	/** `..` leads out of the vault, as it does in the app. */
	find(path, from = this.vaultRoot) {
		let node = from;
		for (const name of path.split("/")) {
			if (name === "..") node = node?.parent;
			else if (name !== "" && name !== ".") node = node?.children?.get(fold(name));
		}
		return node ?? undefined;
	}

	existing(path, from) {
		const node = this.find(path, from);
		if (!node) throw diskError("ENOENT", path);
		return node;
	}

	folder(path, from) {
		const node = this.existing(path, from);
		if (!node.children) throw diskError("ENOTDIR", path);
		return node;
	}

	read(path) {
		const { bytes } = this.existing(path);
		if (!bytes) throw diskError("EISDIR", path);
		return bytes;
	}

	requireSpace(path, bytes) {
		if (!this.#failsToWrite?.(path)) return;
		if (this.#tears && bytes) this.write(path, bytes.slice(0, bytes.length / 2));
		throw diskError("ENOSPC", path);
	}

	write(path, bytes, { ctime, mtime } = {}) {
		const { folder, name } = splitPath(path);
		const node = this.find(path) ?? new DiskNode(bytes).moveTo(this.folder(folder), name);
		if (node.children) throw diskError("EISDIR", path);
		Object.assign(node, { bytes, ctime: ctime ?? node.ctime, mtime: mtime ?? Date.now() });
		this.trigger("change", node);
		return node;
	}

	makeFolders(path, from = this.vaultRoot) {
		let node = from;
		for (const name of path.split("/")) {
			const found = this.find(name, node);
			if (found?.bytes) throw diskError("EEXIST", path);
			node = found ?? new DiskNode().moveTo(node, name);
			if (!found) this.trigger("change", node);
		}
		return node;
	}

	move(path, newPath) {
		const node = this.existing(path);
		const { folder, name } = splitPath(newPath);
		const parent = this.folder(folder);
		if ((this.find(newPath) ?? node) !== node) throw new Error("Destination file already exists!");
		for (let above = parent; above; above = above.parent) if (above === node) throw diskError("EINVAL", newPath);
		this.trigger("change", node.moveTo(parent, name));
	}

	remove(path) {
		const node = this.existing(path);
		this.trigger("change", node.moveTo(null, node.name));
	}

	/** Writes from outside the app, making parents. An entry with neither `text` nor `base64` is a folder. */
	put({ path, text, base64, isSymlink, ...times }) {
		let node;
		if (text === undefined && base64 === undefined) {
			node = this.makeFolders(path);
		} else {
			this.makeFolders(splitPath(path).folder);
			node = this.write(path, text === undefined ? new Uint8Array(base64ToArrayBuffer(base64)) : encode(text), times);
		}
		if (isSymlink) node.isSymlink = true;
		return node;
	}

	toEntries() {
		return Array.from(this.vaultRoot.descendants(), ({ path, bytes, ctime, mtime, isSymlink }) => {
			return { path, base64: bytes && arrayBufferToBase64(bytes), ctime, mtime, isSymlink };
		});
	}
}
