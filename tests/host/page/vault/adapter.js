import { decodeKeepingBom, encode } from "../bytes.js";
import { diskError, splitPath } from "./disk.js";

/** Runs `operation` a little later, so that callers interleave. No timer, since the benchmark would measure it. */
async function later(operation) {
	await null;
	await null;
	return operation();
}

const copyOf = (buffer) => new Uint8Array(buffer).slice();

/** The views that have unused room behind them, so that appending costs as little as on a real disk. */
const withRoom = new WeakSet();

function grown(before, added) {
	const length = before.length + added.length;
	const fits = withRoom.delete(before) && length <= before.buffer.byteLength;
	const bytes = new Uint8Array(fits ? before.buffer : new ArrayBuffer(2 * length), 0, length);
	if (!fits) bytes.set(before);
	bytes.set(added, before.length);
	withRoom.add(bytes);
	return bytes;
}

class DataAdapter {
	#disk;
	#resourceUrls = new WeakMap();

	constructor(disk) {
		this.#disk = disk;
		this.basePath = disk.basePath;
	}

	getName() {
		return splitPath(this.basePath).name;
	}

	getResourcePath(path) {
		const bytes = this.#disk.find(path)?.bytes;
		if (!bytes) return "blob:missing";
		if (!this.#resourceUrls.has(bytes)) {
			// Browsers recognise every other kind of image by its content.
			const type = path.endsWith(".svg") ? "image/svg+xml" : "";
			this.#resourceUrls.set(bytes, URL.createObjectURL(new Blob([bytes], { type })));
		}
		return this.#resourceUrls.get(bytes);
	}

	exists(path, sensitive) {
		return later(() => {
			const node = this.#disk.find(path);
			return Boolean(node) && (!sensitive || node.name === splitPath(path).name);
		});
	}

	stat(path) {
		return later(() => {
			const node = this.#disk.find(path);
			if (!node) return null;
			const { bytes, ctime, mtime } = node;
			return { type: bytes ? "file" : "folder", ctime, mtime, size: bytes?.length ?? 0 };
		});
	}

	list(path) {
		return later(() => {
			const prefix = path === "" || path === "/" ? "" : `${path}/`;
			const listing = { files: [], folders: [] };
			for (const { name, bytes } of this.#disk.folder(path).children.values()) {
				listing[bytes ? "files" : "folders"].push(prefix + name);
			}
			return listing;
		});
	}

	read(path) {
		return later(() => decodeKeepingBom(this.#disk.read(path)));
	}

	readBinary(path) {
		return later(() => this.#disk.read(path).slice().buffer);
	}

	write(path, text, times) {
		return later(() => this.#write(path, encode(text), times));
	}

	writeBinary(path, buffer, times) {
		return later(() => this.#write(path, copyOf(buffer), times));
	}

	append(path, text, times) {
		return this.appendBinary(path, encode(text), times);
	}

	appendBinary(path, buffer, times) {
		return later(() => this.#write(path, grown(this.#disk.find(path)?.bytes ?? [], new Uint8Array(buffer)), times));
	}

	process(path, change, times) {
		return later(() => {
			const before = decodeKeepingBom(this.#disk.read(path));
			const after = change(before);
			if (after !== before) this.#write(path, encode(after), times);
			return after;
		});
	}

	mkdir(path) {
		return later(() => this.#makeFolder(path));
	}

	remove(path) {
		return later(() => {
			if (this.#disk.existing(path).children) throw diskError("EISDIR", path);
			this.#disk.remove(path);
		});
	}

	rmdir(path, recursive) {
		return later(() => {
			if (this.#disk.folder(path).children.size > 0 && !recursive) throw diskError("ENOTEMPTY", path);
			this.#disk.remove(path);
		});
	}

	rename(path, newPath) {
		return later(() => this.#disk.move(path, newPath));
	}

	copy(path, newPath) {
		return later(() => {
			if (this.#disk.find(newPath)) throw diskError("EEXIST", newPath);
			const source = this.#disk.existing(path);
			for (const node of [source, ...source.descendants()]) {
				const target = newPath + node.path.slice(source.path.length);
				if (node.bytes) this.#write(target, node.bytes);
				else this.#makeFolder(target);
			}
		});
	}

	async trashSystem() {
		return false;
	}

	trashLocal(path) {
		return later(() => {
			const { name } = this.#disk.existing(path);
			this.#disk.makeFolders(".trash");
			let freeName = name;
			for (let n = 2; this.#disk.find(`.trash/${freeName}`); n++) freeName = name.replace(/(\.[^.]*)?$/, ` ${n}$1`);
			this.#disk.move(path, `.trash/${freeName}`);
		});
	}

	#write(path, bytes, times) {
		this.#disk.requireSpace(path, bytes);
		this.#disk.write(path, bytes, times);
	}

	#makeFolder(path) {
		if (this.#disk.find(path)?.children) return;
		this.#disk.folder(splitPath(path).folder); // Nothing promises that missing parents are made.
		this.#disk.requireSpace(path);
		this.#disk.makeFolders(path);
	}
}

export class CapacitorAdapter extends DataAdapter {}

export class FileSystemAdapter extends DataAdapter {
	getBasePath() {
		return this.basePath;
	}

	getFullPath(path) {
		return `${this.basePath}/${path}`;
	}
}
