import { getLinkpath } from "obsidian-test-mocks/obsidian";
import { parseNote, referencesOf } from "../markdown/parse-note.js";
import { ConfirmationModal } from "../ui/modal.js";
import { TFile } from "./files.js";
import { Vault } from "./vault.js";

function retarget(original, linktext) {
	if (original.endsWith("]]")) return original.replace(/\[\[.*?(?=#|\\?\||\]\])/, () => `[[${linktext.wiki}`);
	return original.replace(/\]\((<?)[^#)>]*/, (_, bracket) => {
		return `](${bracket}${bracket ? linktext.full : linktext.full.replaceAll(" ", "%20")}`;
	});
}

/** Leaves the text alone if it is malformed, or if nothing is to be mended. */
function mendJson(text, mend) {
	try {
		const write = (value) => JSON.stringify(value, null, text.includes("\n") ? "\t" : "");
		const mended = write(JSON.parse(text, mend));
		return mended === write(JSON.parse(text)) ? text : mended;
	} catch {
		return text;
	}
}

function relativePath(sourcePath, path) {
	const [from, to] = [sourcePath.split("/").slice(0, -1), path.split("/")];
	let shared = 0;
	while (shared < from.length && from[shared] === to[shared]) shared++;
	return "../".repeat(from.length - shared) + to.slice(shared).join("/");
}

export class FileManager {
	#app;
	#settings;
	#lastRename = Promise.resolve();
	#answer = null;

	constructor(app, settings) {
		this.#app = app;
		this.#settings = settings;
	}

	getNewFileParent() {
		return this.#app.vault.getRoot();
	}

	generateMarkdownLink(file, sourcePath, subpath = "", alias = "") {
		const { metadataCache, vault } = this.#app;
		const isMarkdown = vault.getConfig("useMarkdownLinks");
		let linktext = metadataCache.fileToLinktext(file, sourcePath, !isMarkdown);
		if (vault.getConfig("newLinkFormat") === "relative") linktext = relativePath(sourcePath, file.path);
		if (file.path === sourcePath && subpath) linktext = "";
		if (isMarkdown) return `[${alias || file.basename}](${(linktext + subpath).replaceAll(" ", "%20")})`;
		return `[[${linktext.replace(/\.md$/, "")}${subpath}${alias && `|${alias}`}]]`;
	}

	trashFile(entry) {
		const { vault } = this.#app;
		return this.#settings.trash === "local" ? vault.trash(entry) : vault.delete(entry, true);
	}

	/** Renames wait for one another, so an unanswered question stalls all later ones. */
	renameFile(entry, newPath) {
		const renaming = this.#lastRename.then(() => this.#rename(entry, newPath));
		this.#lastRename = renaming.catch(() => {});
		return renaming;
	}

	/** The host's own: answers the open "Update links" question. */
	answerLinkUpdate(update) {
		if (!this.#answer) throw new Error("No rename is waiting for an answer.");
		this.#answer(update);
	}

	async #rename(entry, newPath) {
		const { vault, metadataCache } = this.#app;
		const links = this.#linksAround(entry);
		const oldPath = entry.path;
		await vault.rename(entry, newPath);
		await this.#mendCanvases(oldPath, entry.path);
		const broken = links.filter(
			({ source, linkpath, target }) => metadataCache.getFirstLinkpathDest(linkpath, source.path) !== target,
		);
		if (broken.length === 0) return;
		if (this.#settings.askToUpdateLinks && !(await this.#ask())) return;
		for (const [source, ofSource] of Map.groupBy(broken, (link) => link.source)) {
			await vault.process(source, (text) => this.#mend(text, ofSource));
		}
	}

	async #mendCanvases(oldPath, newPath) {
		const { vault } = this.#app;
		const mend = (key, value) => {
			const hasMoved = key === "file" && `${value}/`.startsWith(`${oldPath}/`);
			return (hasMoved && vault.getFileByPath(newPath + value.slice(oldPath.length))?.path) || value;
		};
		for (const canvas of vault.getFiles().filter(({ extension }) => extension === "canvas")) {
			await vault.process(canvas, (text) => mendJson(text, mend));
		}
	}

	/** The links of every note that is about to move or points at something that is, as far as the cache knows. */
	#linksAround(entry) {
		const { metadataCache } = this.#app;
		const sources = new Set();
		Vault.recurseChildren(entry, (moving) => {
			if (moving instanceof TFile)
				for (const file of [moving, ...metadataCache.possibleBacklinks(moving)]) sources.add(file);
		});
		return [...sources].flatMap((source) =>
			referencesOf(metadataCache.getFileCache(source) ?? {}).flatMap(({ link }) => {
				const linkpath = getLinkpath(link);
				const target = metadataCache.getFirstLinkpathDest(linkpath, source.path);
				return target ? [{ source, linkpath, target }] : [];
			}),
		);
	}

	#mend(content, brokenLinks) {
		const bom = content.startsWith("\ufeff") ? "\ufeff" : "";
		let text = content.slice(bom.length);
		const record = parseNote(text);
		// From the end, so that the offsets still to be used stay true. A link in a property has no position.
		const offsetOf = ({ position }) => position?.start.offset ?? 0;
		for (const reference of referencesOf(record).sort((a, b) => offsetOf(b) - offsetOf(a))) {
			const broken = brokenLinks.find(({ linkpath }) => linkpath === getLinkpath(reference.link));
			if (!broken) continue;
			const linktext = (omitMd) => this.#app.metadataCache.fileToLinktext(broken.target, broken.source.path, omitMd);
			const mended = retarget(reference.original, { wiki: linktext(true), full: linktext(false) });
			const offset = offsetOf(reference);
			text = text.slice(0, offset) + text.slice(offset).replace(reference.original, () => mended);
		}
		return bom + text;
	}

	#ask() {
		return new Promise((resolve) => {
			const modal = new ConfirmationModal(this.#app).setTitle("Update links");
			this.#answer = (update) => {
				this.#answer = null;
				resolve(update);
				modal.close();
			};
			modal.setContent("Do you want to update internal links that link to this file?");
			modal.addButton((button) => button.setButtonText("Just once").onClick(() => this.#answer(true)));
			modal.addCancelButton("Do not update");
			modal.setCloseCallback(() => this.#answer?.(false)).open();
		});
	}
}
