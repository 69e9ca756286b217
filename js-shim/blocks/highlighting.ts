// Colours the JavaScript in our fences while it is edited, with the tokeniser that Obsidian brings.
import type { Extension, Range } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { loadPrism } from "obsidian";
import { LONGEST_CODE, type Prism, type Tokens } from "../output/code.ts";

const OUR_FENCE = /^[ \t>]*(`{3,}|~{3,}) *safe-js(?:-expression|-debug)?[ \t]*\n([^]*?)(?:^[ \t>]*\1|$(?![^]))/gm;

/** Gives the offset after the tokens. */
function mark(tokens: Tokens, start: number, marks: Range<Decoration>[]): number {
	let at = start;
	for (const token of [tokens].flat()) {
		const from = at;
		at = typeof token === "string" ? at + token.length : mark(token.content, at, marks);
		if (typeof token === "string" || at === from) continue;
		marks.push(Decoration.mark({ class: ["token", token.type, token.alias ?? []].flat().join(" ") }).range(from, at));
	}
	return at;
}

class Highlighter {
	decorations: DecorationSet = Decoration.none;
	private prism: Prism | undefined;
	private isLoading = false;

	constructor(private readonly view: EditorView) {
		this.decorate();
	}

	update({ docChanged, viewportChanged }: ViewUpdate): void {
		if (docChanged || viewportChanged || this.isLoading) this.decorate();
	}

	private decorate(): void {
		const { state, viewport } = this.view;
		// A fence that starts further up than this is too long to colour anyway.
		const start = state.doc.lineAt(Math.max(0, viewport.from - LONGEST_CODE)).from;
		const text = state.sliceDoc(start, viewport.to);
		const marks: Range<Decoration>[] = [];
		for (const { 0: whole, 2: code = "", index } of text.includes("safe-js") ? text.matchAll(OUR_FENCE) : []) {
			const grammar = this.loadedPrism()?.languages.javascript;
			if (!this.prism || !grammar || code.length > LONGEST_CODE) continue;
			mark(this.prism.tokenize(code, grammar), start + index + whole.indexOf("\n") + 1, marks);
		}
		this.decorations = Decoration.set(marks, true);
	}

	private loadedPrism(): Prism | undefined {
		if (this.prism || this.isLoading) return this.prism;
		this.isLoading = true;
		void loadPrism().then((prism: Prism) => {
			this.prism = prism;
			this.view.dispatch({});
			this.isLoading = false;
		});
		return undefined;
	}
}

export const fenceHighlighting: Extension = ViewPlugin.fromClass(Highlighter, { decorations: (it) => it.decorations });
