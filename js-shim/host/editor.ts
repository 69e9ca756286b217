// The active editor. The gate names the method, from a fixed set, and has checked its arguments.
import { type App, type Editor, type EditorPosition, MarkdownView } from "obsidian";
import { CodedError, messageOf } from "../core/errors.ts";
import type { Operations } from "./operations.ts";

interface Call {
	call: keyof Editor;
	args: unknown[];
}

type Plan = Call & { path: string; text: string; after: string | null };

function make(editor: Editor, { call, args }: Call): unknown {
	try {
		const methods = editor as unknown as Record<Call["call"], (...args: unknown[]) => unknown>;
		return methods[call](...args.map((argument) => argument ?? undefined));
	} catch (error) {
		throw new CodedError("invalid-argument", `api.editor.${call}: ${messageOf(error)}`);
	}
}

/** The text that a call would leave, or null if only the editor can tell. */
function foresee(editor: Editor, text: string, { call, args }: Call): string | null {
	const replace = (ranges: EditorPosition[][], inserted: unknown): string => {
		const offsets = ranges.map((ends) => ends.map((end) => editor.posToOffset(end)));
		const starts = [0, ...offsets.map((ends) => Math.max(...ends))];
		const kept = starts.map((start, index) => text.slice(start, Math.min(...(offsets[index] ?? [text.length]))));
		return kept.join(String(inserted).replace(/\r\n?/g, "\n"));
	};
	const selections = (): EditorPosition[][] => editor.listSelections().map(({ anchor, head }) => [anchor, head]);
	switch (call) {
		case "setValue":
			return String(args[0]).replace(/\r\n?/g, "\n");
		case "setLine": {
			const line = Number(args[0]);
			const { length } = text.split("\n")[line] ?? "";
			return replace([[0, length].map((ch) => ({ line, ch }))], args[1]);
		}
		case "replaceRange":
			return replace([[args[1], args[2] ?? args[1]] as EditorPosition[]], args[0]);
		case "replaceSelection":
			return replace(selections(), args[0]);
		case "exec":
			// But for the indentation. Splitting a line can make code of either half.
			return args[0] === "newlineAndIndent" ? replace(selections(), "\n") : null;
		default:
			return null;
	}
}

export function editorOperations({ workspace }: App): Operations {
	let plan: Plan | undefined;

	function editorOf(path?: string): Editor {
		const active = workspace.activeEditor;
		if (active?.editor && (path === undefined || active.file?.path === path)) return active.editor;
		throw new CodedError("no-editor", "The note is no longer open in the active editor.");
	}

	return {
		activeEditor: () => {
			const active = workspace.activeEditor;
			const path = (active?.file ?? workspace.getActiveFile())?.path;
			return active?.editor && { path, isWholeFile: active instanceof MarkdownView };
		},
		editorRead: (call: Call) => make(editorOf(), call),
		editorView: (call: Call) => void make(editorOf(), call),
		editorPlan: (call: Call & { path: string }) => {
			const editor = editorOf(call.path);
			const text = editor.getValue();
			plan = { ...call, text, after: foresee(editor, text, call) };
			return { text, after: plan.after };
		},
		editorApply: () => {
			const editor = editorOf(plan?.path);
			if (editor.getValue() !== plan?.text || foresee(editor, plan.text, plan) !== plan.after) {
				throw new CodedError("conflict", "The editor has changed.");
			}
			make(editor, plan);
			const text = editor.getValue();
			return { text: text === plan.after ? null : text };
		},
	};
}
