// Obsidian's `Editor` over a CodeMirror 6 view.
import * as commands from "@codemirror/commands";
import { foldAll, toggleFold, unfoldAll } from "@codemirror/language";
import { EditorSelection } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

const COMMANDS = {
	goUp: commands.cursorLineUp,
	goDown: commands.cursorLineDown,
	goLeft: commands.cursorCharLeft,
	goRight: commands.cursorCharRight,
	goStart: commands.cursorDocStart,
	goEnd: commands.cursorDocEnd,
	goWordLeft: commands.cursorGroupLeft,
	goWordRight: commands.cursorGroupRight,
	indentMore: commands.indentMore,
	indentLess: commands.indentLess,
	newlineAndIndent: commands.insertNewlineAndIndent,
	swapLineUp: commands.moveLineUp,
	swapLineDown: commands.moveLineDown,
	deleteLine: commands.deleteLine,
	toggleFold,
	foldAll,
	unfoldAll,
};

export class Editor {
	constructor(cm) {
		this.cm = cm;
	}

	get #doc() {
		return this.cm.state.doc;
	}

	getDoc() {
		return this;
	}

	posToOffset({ line, ch }) {
		if (line >= this.#doc.lines) return this.#doc.length;
		const { from, to } = this.#doc.line(line + 1);
		return Math.min(from + ch, to);
	}

	offsetToPos(offset) {
		const { number, from } = this.#doc.lineAt(offset);
		return { line: number - 1, ch: offset - from };
	}

	getValue() {
		return this.#doc.toString();
	}

	getLine(line) {
		return this.#doc.line(line + 1).text;
	}

	getRange(from, to) {
		return this.#doc.sliceString(this.posToOffset(from), this.posToOffset(to));
	}

	lineCount() {
		return this.#doc.lines;
	}

	lastLine() {
		return this.#doc.lines - 1;
	}

	wordAt(pos) {
		const word = this.cm.state.wordAt(this.posToOffset(pos));
		return word && { from: this.offsetToPos(word.from), to: this.offsetToPos(word.to) };
	}

	setValue(text) {
		this.cm.dispatch({ changes: { from: 0, to: this.#doc.length, insert: text } });
	}

	setLine(line, text) {
		this.replaceRange(text, { line, ch: 0 }, { line, ch: this.getLine(line).length });
	}

	replaceRange(text, from, to = from, origin = undefined) {
		const changes = { from: this.posToOffset(from), to: this.posToOffset(to), insert: text };
		this.cm.dispatch({ changes, userEvent: origin });
	}

	replaceSelection(text, origin) {
		this.cm.dispatch(this.cm.state.replaceSelection(text), { userEvent: origin });
	}

	getSelection() {
		const { from, to } = this.cm.state.selection.main;
		return this.#doc.sliceString(from, to);
	}

	somethingSelected() {
		return this.cm.state.selection.ranges.some(({ empty }) => !empty);
	}

	getCursor(side = "head") {
		return this.offsetToPos(this.cm.state.selection.main[side]);
	}

	listSelections() {
		const { ranges } = this.cm.state.selection;
		return ranges.map(({ anchor, head }) => ({ anchor: this.offsetToPos(anchor), head: this.offsetToPos(head) }));
	}

	setCursor(pos, ch = 0) {
		this.setSelection(typeof pos === "number" ? { line: pos, ch } : pos);
	}

	setSelection(anchor, head) {
		this.setSelections([{ anchor, head }]);
	}

	setSelections(selections, main) {
		const ranges = selections.map(({ anchor, head = anchor }) => this.#range(anchor, head));
		this.cm.dispatch({ selection: EditorSelection.create(ranges, main) });
	}

	getScrollInfo() {
		return { top: this.cm.scrollDOM.scrollTop, left: this.cm.scrollDOM.scrollLeft };
	}

	scrollTo(x, y) {
		this.cm.scrollDOM.scrollTo({ left: x ?? undefined, top: y ?? undefined });
	}

	scrollIntoView({ from, to }, center) {
		this.cm.dispatch({
			effects: EditorView.scrollIntoView(this.#range(from, to), { y: center ? "center" : "nearest" }),
		});
	}

	focus() {
		this.cm.focus();
	}

	blur() {
		this.cm.contentDOM.blur();
	}

	hasFocus() {
		return this.cm.hasFocus;
	}

	undo() {
		commands.undo(this.cm);
	}

	redo() {
		commands.redo(this.cm);
	}

	exec(name) {
		COMMANDS[name](this.cm);
	}

	#range(anchor, head) {
		return EditorSelection.range(this.posToOffset(anchor), this.posToOffset(head));
	}
}
