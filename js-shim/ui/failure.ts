import type { Module } from "../sandbox/protocol.ts";
import type { RunFailure } from "../runs/execution.ts";

const LONGEST_LINE = 300;

export function failureText({ name, message }: RunFailure): string {
	return name && name !== "Error" ? `${name}: ${message}` : message;
}

/** The message, the user's own line number, and that line. */
export function drawFailure(
	parent: HTMLElement,
	failure: RunFailure,
	source: string,
	modules: Module[] = [],
): HTMLElement {
	const { status, line, module } = failure;
	const el = parent.createDiv({ cls: "gatehouse-error", attr: { "data-status": status } });
	el.createDiv({ cls: "gatehouse-error-message", text: failureText(failure) });
	if (line === undefined) return el;
	const lines = (module ? modules.find(({ path }) => path === module)?.source : source)?.split(/\r\n|\r|\n/);
	const place = el.createDiv("gatehouse-error-place");
	place.createSpan({ cls: "gatehouse-muted", text: module ? `${module}, line ${line}: ` : `Line ${line}: ` });
	place.createEl("code", { text: lines?.[line - 1]?.trim().slice(0, LONGEST_LINE) });
	return el;
}
