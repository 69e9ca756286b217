// Changes to a source text, none of which moves anything to another line.

interface Edit {
	start: number;
	end: number;
	text: string;
}

export class Edits {
	private readonly edits: Edit[] = [];

	constructor(readonly source: string) {}

	/** The line breaks of what is replaced follow the new text. Other edits inside it are dropped. */
	replace(start: number, end: number, text: string): void {
		const breaks = this.source.slice(start, end).match(/\r\n|[\n\r\u2028\u2029]/g)?.length ?? 0;
		// The space keeps a carriage return before it from joining up with these.
		this.edits.push({ start, end, text: breaks > 0 ? `${text} ${"\n".repeat(breaks)}` : text });
	}

	/** Insertions at one place keep the order in which they were made. */
	insert(at: number, text: string): void {
		this.edits.push({ start: at, end: at, text });
	}

	/** Puts `text` at the end of a statement, and a semicolon after it. */
	closeStatement(end: number, text: string): void {
		if (this.source[end - 1] === ";") this.insert(end - 1, text);
		else this.insert(end, `${text};`);
	}

	apply(): string {
		const replaces = (edit: Edit): number => Number(edit.end > edit.start);
		this.edits.sort((a, b) => a.start - b.start || replaces(a) - replaces(b) || (replaces(a) && b.end - a.end));
		let result = "";
		let position = 0;
		for (const { start, end, text } of this.edits) {
			if (start < position) continue;
			result += this.source.slice(position, start) + text;
			position = end;
		}
		return result + this.source.slice(position);
	}
}
