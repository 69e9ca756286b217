import type { Pacer } from "./pacer.ts";

export interface Sort {
	column: number;
	order: "ascending" | "descending";
}

interface Entry {
	row: HTMLTableRowElement;
	text: string;
	/** NaN unless the whole cell reads as a number. */
	number: number;
}

/** How many rows are handled between two looks at the clock. */
const BATCH = 512;

/** A third click goes back to the script's own order. */
export function nextSort(sort: Sort | null, column: number): Sort | null {
	if (sort?.column !== column) return { column, order: "ascending" };
	return sort.order === "ascending" ? { column, order: "descending" } : null;
}

/** Numbers come before text, which follows the user's language. Empty cells come last, and ties keep their order. */
export async function sortedRows(
	rows: HTMLTableRowElement[],
	sort: Sort,
	pacer: Pacer,
): Promise<HTMLTableRowElement[]> {
	const collator = new Intl.Collator(undefined, { numeric: true });
	const sign = sort.order === "ascending" ? 1 : -1;
	const compare = (a: Entry, b: Entry): number => {
		if (!a.text || !b.text) return Number(!a.text) - Number(!b.text);
		const [aIsText, bIsText] = [isNaN(a.number), isNaN(b.number)];
		if (aIsText && bIsText) return sign * collator.compare(a.text, b.text);
		return sign * (Number(aIsText) - Number(bIsText) || a.number - b.number);
	};

	// A merge sort, because the built-in one cannot pause.
	let runs: Entry[][] = [];
	for (let from = 0; from < rows.length; from += BATCH) {
		const entries = rows.slice(from, from + BATCH).map((row) => entryOf(row, sort.column));
		runs.push(entries.sort(compare));
		await pacer.restIfDue();
	}
	while (runs.length > 1) {
		const longer: Entry[][] = [];
		for (let at = 0; at < runs.length; at += 2) {
			longer.push(await merged(runs[at] ?? [], runs[at + 1] ?? [], compare, pacer));
		}
		runs = longer;
	}
	return (runs[0] ?? []).map(({ row }) => row);
}

function entryOf(row: HTMLTableRowElement, column: number): Entry {
	const text = row.children.item(column)?.textContent.trim() ?? "";
	return { row, text, number: Number.isFinite(Number(text)) ? Number(text) : NaN };
}

async function merged(
	left: Entry[],
	right: Entry[],
	compare: (a: Entry, b: Entry) => number,
	pacer: Pacer,
): Promise<Entry[]> {
	const all: Entry[] = [];
	let [leftAt, rightAt] = [0, 0];
	for (;;) {
		const a = left[leftAt];
		const b = right[rightAt];
		if (!a || !b) return all.concat(left.slice(leftAt), right.slice(rightAt));
		const takesLeft = compare(a, b) <= 0;
		all.push(takesLeft ? a : b);
		if (takesLeft) leftAt++;
		else rightAt++;
		if (all.length % BATCH === 0) await pacer.restIfDue();
	}
}
