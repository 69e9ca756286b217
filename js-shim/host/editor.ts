// The active editor. The gate names the method, from a fixed set, and has checked its arguments.
import { Text } from "@codemirror/state";
import { type App, type Editor, type EditorPosition, MarkdownView } from "obsidian";
import { CodedError, messageOf } from "../core/errors.ts";
import type { Operations } from "./operations.ts";
import { documentOf } from "./undeclared.ts";

interface Call {
	call: keyof Editor;
	args: unknown[];
}

/** The document that a call would leave, and the whole lines of the old one that it would replace. */
interface Foreseen {
	after: Text;
	from: number;
	to: number;
}

type Plan = Call & { path: string; before: Text; after: Text | undefined };

function make(editor: Editor, { call, args }: Call): unknown {
	try {
		const methods = editor as unknown as Record<Call["call"], (...args: unknown[]) => unknown>;
		return methods[call](...args.map((argument) => argument ?? undefined));
	} catch (error) {
		throw new CodedError("invalid-argument", `api.editor.${call}: ${messageOf(error)}`);
	}
}

/** Null if only the editor can tell. */
function foresee(editor: Editor, before: Text, { call, args }: Call): Foreseen | null {
	const replace = (ranges: EditorPosition[][], inserted: unknown): Foreseen => {
		const text = Text.of(String(inserted).split(/\r\n?|\n/));
		const foreseen = { after: before, from: before.length, to: 0 };
		// From the end, so that the offsets still to be used stay true.
		for (const ends of [...ranges].reverse()) {
			const offsets = ends.map((end) => Math.min(editor.posToOffset(end), before.length));
			const [from, to] = [Math.min(...offsets), Math.max(...offsets)];
			foreseen.after = foreseen.after.replace(from, to, text);
			foreseen.from = Math.min(foreseen.from, before.lineAt(from).from);
			foreseen.to = Math.max(foreseen.to, before.lineAt(to).to);
		}
		return foreseen;
	};
	const selections = (): EditorPosition[][] => editor.listSelections().map(({ anchor, head }) => [anchor, head]);
	switch (call) {
		case "setValue":
			return replace([[0, before.length].map((offset) => editor.offsetToPos(offset))], args[0]);
		case "setLine": {
			const line = Number(args[0]);
			const length = line < before.lines ? before.line(line + 1).length : 0;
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

function newLines(before: Text, { after, from, to }: Foreseen): object {
	return { from, to, text: after.sliceString(from, to + after.length - before.length) };
}

/** The selection may have moved, too. */
function stillHolds(editor: Editor, plan: Plan): boolean {
	return (
		documentOf(editor).eq(plan.before) && (!plan.after || !!foresee(editor, plan.before, plan)?.after.eq(plan.after))
	);
}

export function editorOperations({ workspace }: App): Operations {
	let plan: Plan | undefined;
	/** The documents that edits have left, by the numbers under which the gate holds their text. */
	const versions = new WeakMap<Text, number>();
	let lastVersion = 0;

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
		editorPlan: (call: Call & { path: string; known: number | null }) => {
			const editor = editorOf(call.path);
			const before = documentOf(editor);
			const foreseen = foresee(editor, before, call);
			plan = { ...call, before, after: foreseen?.after };
			const lines = foreseen && newLines(before, foreseen);
			return lines && versions.get(before) === call.known
				? { known: lines }
				: { fresh: { text: before.toString(), lines } };
		},
		editorApply: () => {
			const [editor, planned] = [editorOf(plan?.path), plan];
			plan = undefined;
			if (!planned || !stillHolds(editor, planned)) throw new CodedError("conflict", "The editor has changed.");
			make(editor, planned);
			const left = documentOf(editor);
			versions.set(left, ++lastVersion);
			return { version: lastVersion, text: planned.after?.eq(left) ? null : left.toString() };
		},
	};
}
