// SES refuses any source in which an HTML comment marker, or what looks like a dynamic import, appears at all.
// These are respelled according to where they stand, so that the code means exactly what it did.
import type { AnyNode, Comment, TemplateLiteral } from "acorn";
import type { Edits } from "./edits";

const CENSORED = /<!-{2}|-{2}>|\bimport(?=\s*(?:\(|\/[/*]))/;

export class CensoredText {
	/** Values that cannot be respelled. The code asks for them by their index here. */
	readonly literals: (() => unknown)[] = [];
	private readonly isPresent: boolean;
	private readonly quoted: { start: number; end: number }[] = [];

	constructor(
		private readonly edits: Edits,
		private readonly hooksName: string,
	) {
		this.isPresent = CENSORED.test(edits.source);
	}

	visit(node: AnyNode): void {
		if (!this.isPresent || (node.type === "Literal" && !this.isIn(node))) return;
		if (node.type === "Literal" && node.regex) {
			const { pattern, flags } = node.regex;
			this.edits.replace(node.start, node.end, ` ${this.literal(() => new RegExp(pattern, flags))}`);
		} else if (node.type === "Literal") {
			this.quoted.push(node);
		} else if (node.type === "TemplateLiteral") {
			for (const quasi of node.quasis) if (this.isIn(quasi)) this.quoted.push(quasi);
		} else if (node.type === "TaggedTemplateExpression" && node.quasi.quasis.some((quasi) => this.isIn(quasi))) {
			this.callTag(node.quasi);
		} else if ("computed" in node && "key" in node && !node.computed) {
			// The walk leaves out keys.
			this.visit(node.key);
		}
	}

	/** Call this after every node has been visited. */
	finish(comments: Comment[]): void {
		const { edits } = this;
		for (const comment of comments) {
			// A hashbang is a comment only at the very start of a source, where it will no longer be.
			const isHashbang = edits.source[comment.start] === "#";
			if (isHashbang || (this.isPresent && this.isIn(comment))) edits.replace(comment.start, comment.end, " ");
		}
		if (!this.isPresent) return;

		this.quoted.sort((a, b) => b.start - a.start);
		for (const { index, 0: found } of edits.source.matchAll(new RegExp(CENSORED, "g"))) {
			while ((this.quoted[this.quoted.length - 1]?.end ?? Infinity) <= index) this.quoted.pop();
			const isQuoted = (this.quoted[this.quoted.length - 1]?.start ?? Infinity) <= index;
			const last = index + found.length - 1;
			// The last character never follows a backslash. An escape is valid in a name too, but not in an operator.
			if (isQuoted || found === "import") {
				edits.replace(last, last + 1, `\\u00${edits.source.charCodeAt(last).toString(16)}`);
			} else {
				edits.insert(index + 2, " ");
				// These two markers can overlap.
				if (edits.source[last + 1] === ">" && found.startsWith("<")) edits.insert(last + 1, " ");
			}
		}
	}

	private isIn({ start, end }: { start: number; end: number }): boolean {
		const text = this.edits.source.slice(start, end);
		// What makes the word look like a call can lie beyond the end of a comment or a pattern.
		return CENSORED.test(text) || /\bimport\s*$/.test(text);
	}

	private literal(make: () => unknown): string {
		return `${this.hooksName}.literal(${this.literals.push(make) - 1})`;
	}

	/** A tag sees the raw text, escapes included, so the template becomes the call that it stands for. */
	private callTag({ quasis }: TemplateLiteral): void {
		const strings = quasis.map(({ value }) => value.cooked ?? undefined);
		Object.defineProperty(strings, "raw", { value: Object.freeze(quasis.map(({ value }) => value.raw)) });
		Object.freeze(strings);
		quasis.forEach(({ start, end, tail }, index) => {
			const before = index === 0 ? `(${this.literal(() => strings)}` : ")";
			this.edits.replace(start - 1, end, before);
			this.edits.replace(end, end + (tail ? 1 : 2), tail ? ")" : ",(");
		});
	}
}
