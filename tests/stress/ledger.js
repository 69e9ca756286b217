// Each write adds one letter that no other write uses, so a note's text tells exactly which writes it holds.
import assert from "node:assert/strict";

/** An edit puts its letter in front of this. */
export const MARK = "§";
export const NOTES = { "A.md": MARK, "B.md": MARK };

const FIRST_LETTER = 0x4e00;

export const lettersIn = (texts) => [...Object.values(texts).join("").replaceAll(MARK, "")];

export class Ledger {
	#writes = new Map();

	/** `author` is whoever would be taken back by one undo. */
	begin(author, path) {
		const write = { author, path, letter: String.fromCodePoint(FIRST_LETTER + this.#writes.size), isDone: false };
		this.#writes.set(write.letter, write);
		return write;
	}

	authorOf(letter) {
		return this.#writes.get(letter).author;
	}

	get summary() {
		const done = [...this.#writes.values()].filter(({ isDone }) => isDone);
		return `${done.length} of ${this.#writes.size} writes acknowledged`;
	}

	/** A write that was not acknowledged may be there or not, but never twice. */
	check(texts) {
		assert.ok(
			[...this.#writes.values()].some(({ isDone }) => isDone),
			"No write was acknowledged.",
		);
		const count = ({ path, letter }) => texts[path].split(letter).length - 1;
		const isWrong = (write) => count(write) > 1 || (write.isDone && count(write) === 0);
		assert.deepEqual([...this.#writes.values()].filter(isWrong), []);
	}
}
