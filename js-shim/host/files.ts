import { type App, type DataWriteOptions, normalizePath, TextFileView } from "obsidian";
import { type Listing, toEntry } from "./listing.ts";
import { type Bytes, decode, entryAt, fileAt, type Operations, Raw } from "./operations.ts";
import type { Symlinks } from "./symlinks.ts";

interface At {
	path: string;
}

type Write = At & { times: DataWriteOptions };

export const withoutBom = (text: string): string => (text.startsWith("\ufeff") ? text.slice(1) : text);

/** Left by file managers, and never missed. */
const CLUTTER = /(^|\/)\.DS_Store$/;

async function holdsUnlisted(app: App, folder: string): Promise<boolean> {
	const { files, folders } = await app.vault.adapter.list(folder);
	const isUnlisted = (path: string): boolean =>
		![path, normalizePath(path)].some((spelling) => app.vault.getAbstractFileByPath(spelling)) && !CLUTTER.test(path);
	if ([...files, ...folders].some(isUnlisted)) return true;
	for (const inner of folders) if (await holdsUnlisted(app, inner)) return true;
	return false;
}

function saveEditors(app: App, path: string): Promise<unknown> | undefined {
	const saves: Promise<void>[] = [];
	app.workspace.iterateAllLeaves(({ view }) => {
		if (!(view instanceof TextFileView) || !view.file) return;
		if (path === "" || `${view.file.path}/`.startsWith(`${path}/`)) saves.push(view.save());
	});
	return saves.length > 0 ? Promise.all(saves) : undefined;
}

async function replaceText(app: App, { path, times }: Write, content: string, expected: string): Promise<boolean> {
	let isAsExpected = false;
	const swap = (current: string): string => {
		isAsExpected = withoutBom(current) === withoutBom(expected);
		return isAsExpected ? content : current;
	};
	await app.vault.process(fileAt(app, path), swap, times);
	return isAsExpected;
}

async function replaceBytes(app: App, { path, times }: Write, content: Bytes, expected: Bytes): Promise<boolean> {
	const current = new Uint8Array(await app.vault.readBinary(fileAt(app, path)));
	if (current.length !== expected.length || current.some((byte, at) => byte !== expected[at])) return false;
	await app.vault.modifyBinary(fileAt(app, path), content.buffer, times);
	return true;
}

export function fileOperations(app: App, listing: Listing, symlinks: Symlinks): Operations {
	const { vault } = app;
	return {
		entryLike: ({ path }: At) => {
			const entry = listing.entryLike(path);
			return entry && toEntry(entry);
		},
		entries: ({ path }: At) => listing.entries(path).map(toEntry),
		version: ({ path }: At) => listing.version(path),
		holdsUnlisted: ({ path }: At) => holdsUnlisted(app, path),
		readText: async ({ path, fresh }: At & { fresh: boolean }) =>
			new Raw(withoutBom(await (fresh ? vault.read(fileAt(app, path)) : vault.cachedRead(fileAt(app, path))))),
		readBytes: async ({ path }: At) => new Uint8Array(await vault.readBinary(fileAt(app, path))),
		saveEditors: ({ path }: At) => saveEditors(app, path),

		create: async ({ path, times }: Write, content) => {
			symlinks.refuseAt(path);
			await vault.createBinary(path, content.slice().buffer, times);
		},
		createFolder: async ({ path }: At) => {
			symlinks.refuseAt(path);
			await vault.createFolder(path);
		},
		copyFile: async ({ from, to }: { from: string; to: string }) => {
			symlinks.refuseAt(to);
			await vault.copy(fileAt(app, from), to);
		},
		replace: (write: Write & { text: boolean }, content, expected) =>
			write.text
				? replaceText(app, write, decode(content), decode(expected))
				: replaceBytes(app, write, content.slice(), expected.slice()),
		append: ({ path, times, text }: Write & { text: boolean }, added) =>
			text
				? vault.append(fileAt(app, path), decode(added), times)
				: vault.appendBinary(fileAt(app, path), added.slice().buffer, times),
		trash: async ({ path }: At) => void (await app.fileManager.trashFile(entryAt(app, path))),
	};
}
