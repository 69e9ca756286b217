import { getLinkpath } from "obsidian-test-mocks/obsidian";
import { decodeDroppingBom } from "../bytes.js";
import { Events } from "../events.js";
import { parseNote, referencesOf } from "../markdown/parse-note.js";
import { splitPath } from "./disk.js";
import { TFile } from "./files.js";

const INDEXING_DELAY_MS = 20;

const withoutMd = (path) => path.replace(/\.md$/i, "");

/** Groups files under the name that a link would call a path by, so that no change rescans the vault. */
class NameIndex {
	#groups = new Map();

	at(path) {
		const key = withoutMd(splitPath(path).name).toLowerCase();
		if (!this.#groups.has(key)) this.#groups.set(key, new Set());
		return this.#groups.get(key);
	}
}

function joinPath(folder, relativePath) {
	const names = folder.split("/").filter(Boolean);
	for (const name of relativePath.split("/")) {
		if (name === "..") names.pop();
		else if (name !== ".") names.push(name);
	}
	return names.join("/");
}

export class MetadataCache extends Events {
	resolvedLinks = {};
	unresolvedLinks = {};
	#vault;
	#disk;
	#records = new Map();
	#named = new NameIndex();
	#linkingTo = new NameIndex();
	#toParse = new Set();
	#toResolve = new Set();
	#held = false;
	#isScheduled = false;

	constructor(vault, disk) {
		super();
		this.#vault = vault;
		this.#disk = disk;
		vault.on("create", (file) => {
			this.#addName(file);
			this.#parseLater(file);
		});
		vault.on("modify", (file) => this.#parseLater(file));
		vault.on("rename", (file, oldPath) => {
			this.#removeName(file, oldPath);
			this.#addName(file);
			if (file.extension !== "md") this.#forget(file);
			else if (this.#records.has(file)) this.#toResolve.add(file);
			else this.#parseLater(file);
		});
		vault.on("delete", (file) => {
			const record = this.getFileCache(file);
			this.#removeName(file, file.path);
			this.#forget(file);
			if (file instanceof TFile) this.trigger("deleted", file, record);
		});
	}

	getFileCache(file) {
		return this.#records.get(file) ?? null;
	}

	getCache(path) {
		return this.getFileCache(this.#vault.getFileByPath(path));
	}

	getFirstLinkpathDest(linkpath, sourcePath) {
		if (linkpath === "") return this.#vault.getFileByPath(sourcePath);
		const wanted = withoutMd(linkpath).toLowerCase();
		const nearby = joinPath(splitPath(sourcePath).folder.toLowerCase(), wanted);
		const candidates = [...this.#named.at(linkpath)].sort((a, b) => a.path.length - b.path.length);
		const find = (matches) => candidates.find(({ path }) => matches(withoutMd(path).toLowerCase()));
		return (
			find((path) => path === wanted.replace(/^\//, "")) ??
			find((path) => path === nearby) ??
			find((path) => path.endsWith(`/${wanted}`)) ??
			null
		);
	}

	fileToLinktext(file, sourcePath, omitMdExtension = true) {
		const text = this.#named.at(file.path).size > 1 ? file.path : file.name;
		return omitMdExtension ? withoutMd(text) : text;
	}

	// The rest is the host's own, and no part of Obsidian's API.

	hold() {
		this.#held = true;
	}

	/** Catches up at once. */
	release() {
		this.#held = false;
		this.#catchUp();
	}

	/** Every note that links to `file`, and perhaps others. */
	possibleBacklinks(file) {
		return [...this.#linkingTo.at(file.path)];
	}

	#addName(file) {
		if (!(file instanceof TFile)) return;
		this.#named.at(file.path).add(file);
		this.#resolveLinkersLater(file.path);
	}

	#removeName(file, path) {
		if (!(file instanceof TFile)) return;
		this.#named.at(path).delete(file);
		delete this.resolvedLinks[path];
		delete this.unresolvedLinks[path];
		this.#resolveLinkersLater(path);
	}

	#forget(file) {
		for (const collection of [this.#records, this.#toParse, this.#toResolve]) collection.delete(file);
	}

	#resolveLinkersLater(path) {
		for (const source of this.#linkingTo.at(path)) if (this.#records.has(source)) this.#toResolve.add(source);
		this.#schedule();
	}

	#parseLater(file) {
		if (file.extension !== "md") return;
		this.#toParse.add(file);
		this.#schedule();
	}

	#schedule() {
		if (this.#isScheduled) return;
		this.#isScheduled = true;
		setTimeout(() => {
			this.#isScheduled = false;
			if (!this.#held && this.#toParse.size + this.#toResolve.size > 0) this.#catchUp();
		}, INDEXING_DELAY_MS);
	}

	#catchUp() {
		for (const file of this.#toParse) {
			this.#toParse.delete(file);
			const text = decodeDroppingBom(this.#disk.read(file.path));
			this.#records.set(file, parseNote(text));
			this.#toResolve.add(file);
			this.trigger("changed", file, text, this.#records.get(file));
		}
		for (const file of this.#toResolve) {
			this.#toResolve.delete(file);
			this.#resolve(file);
			this.trigger("resolve", file);
		}
		this.trigger("resolved");
	}

	#resolve(source) {
		const resolved = new Map();
		const unresolved = new Map();
		for (const { link } of referencesOf(this.#records.get(source))) {
			const linkpath = getLinkpath(link);
			this.#linkingTo.at(linkpath).add(source);
			const target = this.getFirstLinkpathDest(linkpath, source.path);
			const [counts, key] = target ? [resolved, target.path] : [unresolved, withoutMd(linkpath)];
			counts.set(key, (counts.get(key) ?? 0) + 1);
		}
		this.resolvedLinks[source.path] = Object.fromEntries(resolved);
		this.unresolvedLinks[source.path] = Object.fromEntries(unresolved);
	}
}
