import type { Temporal } from "temporal-polyfill";
import { temporal } from "../temporal";

const UNITS = new Map(
	Object.entries({
		y: "years",
		mo: "months",
		w: "weeks",
		d: "days",
		h: "hours",
		m: "minutes",
		s: "seconds",
		ms: "milliseconds",
		us: "microseconds",
		ns: "nanoseconds",
	}),
);

export const now = (zone?: string): Temporal.ZonedDateTime => temporal().Now.zonedDateTimeISO(zone);
export const today = (zone?: string): Temporal.PlainDate => temporal().Now.plainDateISO(zone);
export const yesterday = (zone?: string): Temporal.PlainDate => today(zone).subtract({ days: 1 });
export const tomorrow = (zone?: string): Temporal.PlainDate => today(zone).add({ days: 1 });

/** Reads terms such as `2w 3d`. */
function readTerms(text: string): Record<string, number> {
	const fields: Record<string, number> = {};
	const term = /\s*([+-]?\d+)\s*([a-z]+)\b/iy;
	const signs = new Set<number>();
	do {
		const [, digits, letters = ""] = term.exec(text) ?? [];
		const unit = UNITS.get(letters.toLowerCase());
		if (!unit) {
			throw new RangeError(`${JSON.stringify(text)} is not a duration. Write one like "1h 30m" or "PT1H30M".`);
		}
		const amount = Number(digits);
		if (amount !== 0) signs.add(Math.sign(amount));
		fields[unit] = (fields[unit] ?? 0) + amount;
	} while (term.lastIndex < text.length);
	if (signs.size > 1) throw new RangeError(`The duration ${JSON.stringify(text)} mixes positive and negative terms.`);
	return fields;
}

export function duration(value: unknown): Temporal.Duration {
	const { Duration } = temporal();
	if (typeof value === "number") {
		if (!Number.isInteger(value)) throw new RangeError("A duration must be a whole number of milliseconds.");
		return Duration.from({ milliseconds: value });
	}
	if (typeof value !== "string") return Duration.from(value as Temporal.Duration);
	const text = value.trim();
	return Duration.from(/^[+-]?p/i.test(text) ? text : readTerms(text));
}
