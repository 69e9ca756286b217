// Shows inline expressions in Live Preview, except the one that the cursor is in.
import { syntaxTree } from "@codemirror/language";
import type { Extension, Range } from "@codemirror/state";
import {
	Decoration,
	type DecorationSet,
	type EditorView,
	ViewPlugin,
	type ViewUpdate,
	WidgetType,
} from "@codemirror/view";
import { editorInfoField, editorLivePreviewField } from "obsidian";
import { expressionIn, INLINE_PREFIX, InlineExpression } from "./inline-expression.ts";
import type { LiveBlocks } from "./live-blocks.ts";

const INLINE_CODE = /(`+)([^`\n][^\n]*?)\1(?!`)/g;

const shown = new WeakMap<HTMLElement, InlineExpression>();

class ExpressionWidget extends WidgetType {
	constructor(
		private readonly blocks: LiveBlocks,
		private readonly source: string,
		private readonly path: string,
	) {
		super();
	}

	eq(other: ExpressionWidget): boolean {
		return this.source === other.source && this.path === other.path;
	}

	toDOM(): HTMLElement {
		const expression = new InlineExpression(this.blocks, this.source, this.path);
		shown.set(expression.containerEl, expression);
		expression.load();
		void expression.begin();
		return expression.containerEl;
	}

	destroy(el: HTMLElement): void {
		shown.get(el)?.unload();
	}

	/** A click on the value puts the cursor there, which brings the source back. */
	ignoreEvent({ targetNode }: UIEvent): boolean {
		// Before Obsidian 1.16, `instanceof` fails in a pop-out window.
		const el = targetNode?.nodeType === Node.ELEMENT_NODE ? (targetNode as Element) : targetNode?.parentElement;
		return Boolean(el?.closest("a, button"));
	}
}

function decorate({ state, viewport }: EditorView, blocks: LiveBlocks): DecorationSet {
	const text = state.sliceDoc(viewport.from, viewport.to);
	if (!state.field(editorLivePreviewField, false) || !text.includes(INLINE_PREFIX)) return Decoration.none;
	const path = state.field(editorInfoField, false)?.file?.path ?? "";
	const widgets: Range<Decoration>[] = [];
	for (const { 0: whole, 1: ticks = "", 2: code = "", index } of text.matchAll(INLINE_CODE)) {
		const source = expressionIn(code);
		const [from, to] = [viewport.from + index, viewport.from + index + whole.length];
		if (!source || state.selection.ranges.some((range) => range.from <= to && range.to >= from)) continue;
		// Only the editor's parser knows whether this lies in a fence or a comment.
		if (!/inline-?code/i.test(syntaxTree(state).resolveInner(from + ticks.length, 1).name)) continue;
		widgets.push(Decoration.replace({ widget: new ExpressionWidget(blocks, source, path) }).range(from, to));
	}
	return Decoration.set(widgets);
}

export function inlineExpressions(blocks: LiveBlocks): Extension {
	return ViewPlugin.define(
		(view) => ({
			decorations: decorate(view, blocks),
			update(update: ViewUpdate): void {
				if (update.transactions.length > 0 || update.viewportChanged) this.decorations = decorate(update.view, blocks);
			},
		}),
		{ decorations: (plugin) => plugin.decorations },
	);
}
