import { isDeepStrictEqual } from "node:util";

export function median(values) {
	const sorted = values.toSorted((a, b) => a - b);
	const middle = (sorted.length - 1) / 2;
	return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export const formatNumber = (value) => (value < 10 ? value.toFixed(1) : Math.round(value).toLocaleString("en"));
const formatTime = (ms) => (ms < 0.05 ? "< 0.1 ms" : `${formatNumber(ms)} ms`);
const formatTask = (ms) => (ms < 50 ? "< 50 ms" : formatTime(ms));

/** Describes each row on which the sides gave different answers. */
export function findDisagreements(rows, sides) {
	return rows.flatMap((row) => {
		const answers = sides.map(({ samples }) => samples.get(row).map(({ answer }) => answer));
		if (answers.every((answer) => isDeepStrictEqual(answer, answers[0]))) return [];
		const details = sides.map(({ name }, index) => `  ${name}: ${JSON.stringify(answers[index]).slice(0, 300)}`);
		return [[`The answers differ for "${row.name}":`, ...details].join("\n")];
	});
}

/** A Markdown table of medians. */
export function formatTable(rows, { ours, peer, plain }) {
	function toLine(name, row, field, format) {
		const valueOf = ({ samples }) => median(samples.get(row).map((sample) => sample[field]));
		const ratio = () => (valueOf(ours) && valueOf(peer) ? `${(valueOf(peer) / valueOf(ours)).toFixed(2)}x` : "");
		const withoutSandbox = row.atLaunch === "load" ? "" : format(valueOf(plain));
		return [name, format(valueOf(ours)), ...(peer ? [format(valueOf(peer)), ratio()] : []), withoutSandbox];
	}

	const header = ["", ours.name, ...(peer ? [peer.name, "Peer / ours"] : []), plain.name];
	const lines = rows.flatMap((row) => [
		toLine(row.name, row, "ms", formatTime),
		...(row.longOutput ? [toLine("  its longest task", row, "longestTaskMs", formatTask)] : []),
	]);
	return markdownTable(header, lines);
}

export function markdownTable(header, lines) {
	const widths = header.map((_, column) => Math.max(...[header, ...lines].map((line) => line[column].length)));
	const rule = widths.map((width, column) => (column === 0 ? "" : ":").padStart(width, "-"));
	const pad = (cell, column) => (column === 0 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]));
	return [header, rule, ...lines].map((line) => `| ${line.map(pad).join(" | ")} |`).join("\n");
}
