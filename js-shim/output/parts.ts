// What the gate hands over to be drawn. src/output/parts.rs describes each field.

export interface Output {
	parts: Part[];
}

export type Part =
	| { kind: "text"; text: string }
	| { kind: "markup"; slices: Slice[] }
	| { kind: "html"; html: string }
	| TablePart
	| TasksPart;

export interface TablePart {
	kind: "table";
	head: Slice;
	slices: Slice[];
	widths: number[] | null;
	sortable: boolean;
}

export interface TasksPart {
	kind: "tasks";
	slices: Slice[];
	tasks: Task[];
}

export interface Slice {
	html: string;
	lines: number;
	foreign: boolean;
}

export interface Task {
	path: string;
	line: number;
	raw: string;
}
