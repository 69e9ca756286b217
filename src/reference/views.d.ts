declare namespace Gatehouse {
	type View = (Table | List | Tasks | Chart | Heatmap | Sequence) & { title?: string };
	/** Markdown and HTML need `output:render-rich`. */
	type Formatted = { format: "text" | "markdown" | "html"; content: string };
	/** Text stays text. An array is shown with commas, and any other object as its JSON. */
	type Cell = string | number | boolean | null | undefined | LinkValue | FileValue | TagValue | Cell[] | object;

	type Table = { format: "table"; columns: string[]; rows: Cell[][] };
	type List = { format: "list"; items: ListItem[]; ordered?: boolean };
	type ListItem = Cell | { value: Cell; children: ListItem[] };
	type Tasks = { format: "tasks"; tasks: Pick<Task, "path" | "line" | "raw">[] };
	/** Each series has one value for each label, with `null` for a gap. */
	type Chart = { format: "chart"; type: "bar" | "line"; labels: Cell[] } & (Series | { series: Series[] });
	type Series = { name?: string; values: (number | null)[] };
	/** Dates are written as `2026-01-31`. */
	type Heatmap = { format: "heatmap"; days: Record<string, number | boolean>; from?: string; to?: string };
	type Sequence = { format: "sequence"; items: (View | Formatted | string)[] };
}
