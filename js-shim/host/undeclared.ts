// The few parts of Obsidian that its typings do not declare. Each fails softly if it is gone.
import type { App, Command, WorkspaceLeaf } from "obsidian";

export function leafId(leaf: WorkspaceLeaf): string {
	const { id } = leaf as { id?: unknown };
	return typeof id === "string" ? id : "";
}

export function closeSettings(app: App): void {
	(app as { setting?: { close?(): void } }).setting?.close?.();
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
