// Generates the same vault on every run.

const SEED = 20240229;
const NOTES_PER_FOLDER = 100;
const STATUSES = ["idea", "active", "waiting", "done"];
const WORDS = (
	"the of and to in a garden river meeting draft budget chapter review plan question method result " +
	"summary design travel recipe history source figure weekly reading project café naïve"
).split(" ");

const noteName = (index) => `Note ${String(index).padStart(6, "0")}`;

function notePath(index) {
	const folder = Math.floor(index / NOTES_PER_FOLDER);
	return `Area ${folder % 10}/Topic ${folder}/${noteName(index)}.md`;
}

export function generateVault(noteCount) {
	let state = SEED;
	// Park and Miller's minimal standard generator.
	const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
	const pick = (list) => list[below(list.length)];
	const repeat = (count, make) => Array.from({ length: count }, make);
	const words = (count) => repeat(count, () => pick(WORDS)).join(" ");
	const link = () => (below(20) === 0 ? `[[Unwritten ${below(100)}]]` : `[[${noteName(below(noteCount))}]]`);
	const task = () => `- [${pick([" ", "x"])}] ${words(6)}`;
	const section = () => `## ${words(3)}\n\n${words(30)} ${link()} ${words(20)} #topic/${pick(WORDS)}\n`;

	const note = (index) =>
		[
			"---",
			`status: ${pick(STATUSES)}`,
			`rating: ${1 + below(5)}`,
			`tags: [${pick(WORDS)}, ${pick(WORDS)}]`,
			"---",
			`# ${noteName(index)}\n`,
			...repeat(3 + below(2), section),
			...repeat(1 + below(4), task),
			`\nSee also ${link()}.\n`,
		].join("\n");

	return Object.fromEntries(repeat(noteCount, (_, index) => [notePath(index), note(index)]));
}
