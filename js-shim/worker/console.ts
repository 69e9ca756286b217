import type { ConsoleLine, Limits } from "../sandbox/protocol";
import { inspect } from "./inspect";
import { post } from "./platform";
import { shortened } from "./text";

export const CONSOLE_LEVELS: ConsoleLine["level"][] = ["log", "info", "warn", "error", "debug"];

function format(values: unknown[], budget: number): string {
	const show = (value: unknown): string => (typeof value === "string" ? value : inspect(value, budget));
	const [first, ...rest] = values;
	if (typeof first !== "string" || rest.length === 0) return values.map(show).join(" ");
	const filled = first.replace(/%[sdifoOc%]/g, (mark) => {
		if (mark === "%%") return "%";
		if (rest.length === 0) return mark;
		const value = rest.shift();
		if (mark === "%c") return "";
		return (mark === "%d" || mark === "%i") && typeof value === "number" ? String(Math.trunc(value)) : show(value);
	});
	return [filled, ...rest.map(show)].join(" ");
}

/** One run's console. Each line is posted at once, since an endless loop may come next. */
export class RunConsole {
	private lines = 0;

	constructor(private readonly limits: Limits) {}

	write(level: ConsoleLine["level"], values: unknown[]): void {
		const [mostLines, tooManyLines] = this.limits.consoleLines;
		const [longest] = this.limits.consoleLine;
		const number = ++this.lines;
		if (number <= mostLines) {
			post({ type: "logged", line: { level, text: shortened(format(values, longest), longest) } });
		} else if (number === mostLines + 1) {
			post({ type: "logged", line: { level: "warn", text: shortened(tooManyLines, longest) } });
		}
	}
}
