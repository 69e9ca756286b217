// The few parts of Obsidian that its typings do not declare. Each fails softly if it is gone.
import { Text } from "@codemirror/state";
import { type App, type Command, type Editor, TFile, type WorkspaceLeaf } from "obsidian";

export function leafId(leaf: WorkspaceLeaf): string {
	const { id } = leaf as { id?: unknown };
	return typeof id === "string" ? id : "";
}

/** CodeMirror's own document, which costs nothing to get and stays the same object until the text changes. */
export function documentOf(editor: Editor): Text {
	const doc = (editor as { cm?: { state?: { doc?: unknown } } }).cm?.state?.doc;
	return doc instanceof Text ? doc : Text.of(editor.getValue().split("\n"));
}

export function linkSettings({ vault }: App): Record<string, unknown> {
	const read = (key: string): unknown => (vault as { getConfig?(key: string): unknown }).getConfig?.(key);
	return { useMarkdownLinks: read("useMarkdownLinks"), newLinkFormat: read("newLinkFormat") };
}

export function closeSettings(app: App): void {
	(app as { setting?: { close?(): void } }).setting?.close?.();
}

export function openSettings(app: App, pluginId: string): void {
	const { setting } = app as { setting?: { open?(): void; openTabById?(id: string): void } };
	setting?.open?.();
	setting?.openTabById?.(pluginId);
}

/** The files of the vault that are being dragged, if the app says. */
export function draggedFiles(app: App): TFile[] | undefined {
	const dragged = (app as { dragManager?: { draggable?: { file?: unknown; files?: unknown[] } } }).dragManager
		?.draggable;
	return dragged ? (dragged.files ?? [dragged.file]).filter((file) => file instanceof TFile) : undefined;
}

interface Dialog {
	showOpenDialog(options: { properties: string[] }): Promise<{ filePaths: string[] }>;
}

/** The system's own dialog, where it can be had. */
export function browseForFolder(): (() => Promise<string | undefined>) | undefined {
	const dialog = (window as { electron?: { remote?: { dialog?: Dialog } } }).electron?.remote?.dialog;
	return dialog && (async () => (await dialog.showOpenDialog({ properties: ["openDirectory"] })).filePaths[0]);
}

export function isPluginEnabled(app: App, id: string): boolean {
	const { plugins } = app as { plugins?: { getPlugin?(id: string): unknown } };
	return Boolean(plugins?.getPlugin?.(id));
}

interface Commands {
	commands?: Record<string, Command>;
	executeCommandById?(id: string): boolean;
}

export function appCommands(app: App): Command[] {
	return Object.values((app as { commands?: Commands }).commands?.commands ?? {});
}

export function runCommand(app: App, id: string): boolean {
	return Boolean((app as { commands?: Commands }).commands?.executeCommandById?.(id));
}
