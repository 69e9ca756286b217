// Runs a fixed script while a new worker has nothing to do. The engine compiles the parser and SES's evaluator on first
// use, and speeds them up only after many more, which would otherwise fall on the user's first few blocks.
import type { Globals } from "./globals";
import { cancelTimer, startTimer } from "./platform";
import { Program, type Sources } from "./program";

/** Long enough for a worker that was started for a job to get it first. */
const QUIET_MS = 100;
const ROUNDS = 30;

const SAMPLE: Sources = {
	mode: "script",
	imports: {},
	modules: [],
	source: `// A comment.
		const { files } = await { files: [{ path: "A.md", size: 1 }] };
		let total = 0;
		for (const file of files.filter(({ path }) => /md$/.test(path))) if (file.size > 0) total += file.size;
		return \`\${Math.max(total, 1)} notes\` + ".";`,
};

export class Rehearsal {
	private roundsLeft = ROUNDS;
	private timer: number | undefined;

	constructor(private readonly globals: Globals) {}

	/** Each round is a task of its own, so a job waits for one at most. */
	resume(afterMs = QUIET_MS): void {
		if (this.roundsLeft > 0) this.timer = startTimer(() => void this.round(), afterMs);
	}

	pause(): void {
		cancelTimer(this.timer);
	}

	private async round(): Promise<void> {
		this.roundsLeft -= 1;
		await new Program(SAMPLE, this.globals.takeRealm()).run();
		this.globals.prepareRealm();
		this.resume(0);
	}
}
