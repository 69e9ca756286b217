import { Pacer } from "./pacer.ts";
import type { TablePart } from "./parts.ts";
import { readRows } from "./slices.ts";
import { nextSort, type Sort, sortedRows } from "./sort.ts";
import type { Stage } from "./stage.ts";

/** The padding of a cell, in characters. */
const CELL_PADDING = 3;
/** A column that is narrower than its text wraps it, down to this many characters. */
const NARROWEST_WRAP = 16;

/** The sorts that the user chose in each block, by table. They outlive a redraw. */
const chosenSorts = new WeakMap<HTMLElement, Map<string, Sort | null>>();

export async function drawTable(part: TablePart, stage: Stage): Promise<void> {
	const sorts = chosenSorts.get(stage.target) ?? new Map<string, Sort | null>();
	chosenSorts.set(stage.target, sorts);
	const twins = stage.tablesSeen.get(part.head.html) ?? 0;
	stage.tablesSeen.set(part.head.html, twins + 1);
	const name = `${twins} ${part.head.html}`;

	const table = new Table(part, stage);
	await table.drawHead();
	let work = table.drawRows(() => sorts.get(name) ?? null);
	if (part.sortable) {
		table.onHeaderChosen((column) => {
			const sort = nextSort(sorts.get(name) ?? null, column);
			sorts.set(name, sort);
			const reorder = (): Promise<void> => table.reorder(sort, () => sorts.get(name) === sort);
			work = work.then(reorder, reorder);
		});
	}
	await work;
}

class Table {
	private readonly el: HTMLTableElement;
	private headers: HTMLTableCellElement[] = [];
	/** In the script's order. */
	private readonly rows: HTMLTableRowElement[] = [];
	private readonly bodies: { el: HTMLElement; from: number; to: number }[] = [];

	constructor(
		private readonly part: TablePart,
		private readonly stage: Stage,
	) {
		const scroller = createDiv({ cls: "gatehouse-table" });
		stage.add([scroller]);
		const isForeign = [part.head, ...part.slices].some(({ foreign }) => foreign);
		scroller.toggleClass("gatehouse-foreign", isForeign);
		this.el = scroller.createEl("table");
		if (part.widths) this.fixColumns(part.widths);
	}

	async drawHead(): Promise<void> {
		const rows = await readRows(this.part.head, this.stage);
		this.el.createTHead().append(...rows);
		this.headers = rows.flatMap((row) => Array.from(row.cells));
	}

	async drawRows(chosenSort: () => Sort | null): Promise<void> {
		const { part, stage } = this;
		// A sorted table cannot show its first row before it has read its last.
		const waits = chosenSort() !== null;
		for (const slice of part.slices) {
			const from = this.rows.length;
			const rows = await readRows(slice, stage);
			this.rows.push(...rows);
			const el = createEl("tbody");
			stage.add([el], this.el);
			this.bodies.push({ el, from, to: this.rows.length });
			if (part.widths) stage.defer(el, slice.lines * 1.3);
			if (!waits) el.append(...rows);
			await (waits ? stage.pacer.restIfDue() : stage.drew(slice.lines));
		}
		if (waits) await this.place(chosenSort(), stage.pacer, (rows) => stage.drew(rows));
	}

	onHeaderChosen(choose: (column: number) => void): void {
		for (const [column, header] of this.headers.entries()) {
			header.addClass("gatehouse-sortable");
			header.tabIndex = 0;
			const onChoice = (event: Event): void => {
				// Live Preview would put the cursor into the block's source.
				event.preventDefault();
				event.stopPropagation();
				choose(column);
			};
			header.addEventListener("click", onChoice);
			header.addEventListener("keydown", (event) => {
				if (event.key === "Enter" || event.key === " ") onChoice(event);
			});
		}
	}

	async reorder(sort: Sort | null, isStillWanted: () => boolean): Promise<void> {
		if (!isStillWanted()) return;
		const pacer = new Pacer();
		await this.place(sort, pacer, () => pacer.restIfDue());
	}

	private async place(sort: Sort | null, pacer: Pacer, placed: (rows: number) => Promise<void>): Promise<void> {
		const rows = sort ? await sortedRows(this.rows, sort, pacer) : this.rows;
		for (const [column, header] of this.headers.entries()) {
			header.ariaSort = column === sort?.column ? sort.order : null;
		}
		for (const { el, from, to } of this.bodies) {
			el.replaceChildren(...rows.slice(from, to));
			await placed(to - from);
		}
	}

	/** Each row becomes a grid with the same tracks, since a real table lays out all its rows together. */
	private fixColumns(widths: number[]): void {
		const least = (width: number): number => Math.min(width, NARROWEST_WRAP) + CELL_PADDING;
		this.el.addClass("gatehouse-long");
		this.el.setCssProps({
			"--gatehouse-tracks": widths
				.map((width) => `minmax(calc(${least(width)} * var(--gatehouse-letter)), ${width + CELL_PADDING}fr)`)
				.join(" "),
			"--gatehouse-least": String(widths.reduce((sum, width) => sum + least(width), 0)),
		});
	}
}
