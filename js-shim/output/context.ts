import type { App, Component } from "obsidian";
import type { Task } from "./parts.ts";

export interface DrawContext {
	app: App;
	/** Links are relative to this note. */
	sourcePath: string;
	/** Owns the hover previews. */
	component: Component;
	signal: AbortSignal;
	/** Resolves to the task's new source line, or rejects with a message to show. */
	tick(task: Task, done: boolean): Promise<string>;
}
