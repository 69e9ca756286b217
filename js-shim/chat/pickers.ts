// The dialogs that choose a chat, a folder or a file.
import { FuzzySuggestModal, type FuzzyMatch, moment, SuggestModal } from "obsidian";
import { browseForFolder } from "../host/undeclared.ts";
import type { Chat } from "./chat.ts";
import type { Session } from "./protocol.ts";
import { describeComputer, desktopModule } from "./server/desktop.ts";

interface Entry {
	text: string;
	note?: string;
	choose(): unknown;
}

function drawEntry({ text, note }: Entry, el: HTMLElement): void {
	el.createDiv({ text });
	if (note) el.createDiv({ cls: "gatehouse-muted", text: note });
}

class Picker extends FuzzySuggestModal<Entry> {
	constructor(
		private readonly chat: Chat,
		private readonly entries: Entry[],
	) {
		super(chat.services.app);
	}

	getItems(): Entry[] {
		return this.entries;
	}

	getItemText({ text }: Entry): string {
		return text;
	}

	renderSuggestion({ item }: FuzzyMatch<Entry>, el: HTMLElement): void {
		drawEntry(item, el);
	}

	onChooseItem(entry: Entry): void {
		this.chat.act(() => entry.choose());
	}

	onClose(): void {
		super.onClose();
		this.chat.panel.composer.focus();
	}
}

function pick(chat: Chat, placeholder: string, entries: Entry[]): void {
	const picker = new Picker(chat, entries);
	picker.setPlaceholder(placeholder);
	picker.open();
}

function describeSession({ isWaiting, isRunning, updatedAt, folder }: Session): string {
	const state = isWaiting ? "Waits for you" : isRunning ? "Answering" : moment.utc(updatedAt).fromNow();
	return folder ? `${state} · ${folder}` : state;
}

export function pickSession(chat: Chat): void {
	const entries = chat.services.core.query("chat.sessions").map((session) => ({
		text: session.title,
		note: describeSession(session),
		choose: () => chat.run("chat.open", session.id),
	}));
	pick(chat, "Find a chat", entries);
}

export function pickFile(chat: Chat, chosen?: () => void): void {
	const files = chat.services.app.vault.getFiles().sort((one, other) => other.stat.mtime - one.stat.mtime);
	const attach = (path: string): Promise<void> => chat.run("chat.attach", path).then(chosen);
	pick(
		chat,
		"Find a file to attach",
		files.map(({ path }) => ({ text: path, choose: () => attach(path) })),
	);
}

/** DSH would make a folder that does not exist, so a slip in its name has to be caught here. */
async function startIn(chat: Chat, typed: string | undefined): Promise<void> {
	if (!typed) return;
	const fs = desktopModule("fs").promises;
	const path = chat.services.core.query("launch.typedFolder", describeComputer(), typed);
	const folder = await fs.realpath(path).catch(() => undefined);
	if (!folder || (await fs.stat(folder)).isFile()) throw new Error(`There is no folder ${path}.`);
	await chat.run("chat.create", folder);
}

class FolderPicker extends SuggestModal<Entry> {
	constructor(private readonly chat: Chat) {
		super(chat.services.app);
		this.setPlaceholder("Type the full path of a folder");
	}

	getSuggestions(query: string): Entry[] {
		const { chat } = this;
		const known = chat.services.core.query("chat.folders").filter((folder) => folder.includes(query.trim()));
		const folders = [...new Set([query.trim(), ...known])].filter(Boolean);
		const browse = browseForFolder();
		return [
			...folders.map((folder) => ({ text: folder, choose: () => startIn(chat, folder) })),
			...(browse ? [{ text: "Browse…", choose: async () => startIn(chat, await browse()) }] : []),
			{ text: "This vault", choose: () => chat.run("chat.create", null) },
		];
	}

	renderSuggestion(entry: Entry, el: HTMLElement): void {
		drawEntry(entry, el);
	}

	onChooseSuggestion(entry: Entry): void {
		this.chat.act(() => entry.choose());
	}
}

export function pickFolder(chat: Chat): void {
	new FolderPicker(chat).open();
}
