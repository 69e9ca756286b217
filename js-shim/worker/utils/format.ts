import { asOptions, asString } from "./input";

const DECIMAL_UNITS = ["B", "kB", "MB", "GB", "TB"];
const BINARY_UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];

export function formatBytes(bytes: unknown, options?: unknown): string {
	if (typeof bytes !== "number" || !Number.isFinite(bytes)) throw new TypeError("A size must be a finite number.");
	const { binary, decimals } = asOptions(options);
	const [step, units] = binary === true ? [1024, BINARY_UNITS] : [1000, DECIMAL_UNITS];
	let amount = Math.abs(bytes);
	let unit = 0;
	for (; amount >= step && unit < units.length - 1; unit++) amount /= step;
	const wanted = typeof decimals === "number" && !Number.isNaN(decimals) ? Math.trunc(decimals) : 1;
	const digits = unit === 0 ? 0 : Math.min(10, Math.max(0, wanted));
	return `${bytes < 0 ? "-" : ""}${amount.toFixed(digits)} ${units[unit]}`;
}

export function slugify(text: unknown, options?: unknown): string {
	const { separator: given = "-", lowercase } = asOptions(options);
	const separator = asString(given, "The separator");
	if (separator === "" || /[\p{L}\p{N}\p{M}\s]/u.test(separator)) {
		throw new RangeError("The separator must not be empty, nor hold a letter, number, mark or whitespace.");
	}
	const plain = asString(text, "The text to slugify")
		.normalize("NFKD")
		.replace(/(\p{Script=Latin})\p{M}+/gu, "$1");
	const words = (lowercase === false ? plain : plain.toLowerCase()).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
	return words.join(separator).normalize("NFC");
}
