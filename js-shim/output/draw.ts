import type { App, Component } from "obsidian";

export type Output = { parts: { kind: "text"; text: string }[] };

export interface DrawContext {
	app: App;
	sourcePath: string;
	component: Component;
	signal: AbortSignal;
	/** Resolves to the new source line, or rejects with a message to show. */
	tick(task: { path: string; line: number; raw: string }, done: boolean): Promise<string>;
}

export async function drawOutput(output: Output, target: HTMLElement, context: DrawContext): Promise<void> {
	await Promise.resolve();
	if (context.signal.aborted) return;
	target.replaceChildren(...output.parts.map(({ text }) => createEl("pre", { cls: "gatehouse-text", text })));
}
