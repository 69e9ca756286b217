// One run, from its job to its outcome. It owns everything that could outlast the script.
import type { Job, Limits, Outcome } from "../sandbox/protocol";
import { Calls } from "./calls";
import { RunConsole } from "./console";
import { toFailure } from "./failure";
import { Program } from "./program";
import type { Realm } from "./realm";
import { toOutcome } from "./result";
import { Timers } from "./timers";

export class Run {
	readonly calls: Calls;
	readonly console: RunConsole;
	readonly timers = new Timers((thrown) => this.fail(thrown));
	private program: Program | undefined;
	private isOver = false;

	constructor(
		private readonly job: Job,
		private readonly limits: Limits,
		private readonly finished: (outcome: Outcome) => void,
	) {
		this.calls = new Calls(limits);
		this.console = new RunConsole(limits);
	}

	async execute(takeRealm: () => Realm): Promise<void> {
		try {
			this.program = new Program(this.job, takeRealm());
			const result = await this.program.run();
			if (!this.isOver) this.finish(toOutcome(result, this.limits, this.job.display));
		} catch (thrown) {
			this.fail(thrown);
		}
	}

	private fail(thrown: unknown): void {
		if (!this.isOver) this.finish(toFailure(thrown, this.job, this.program?.placeOfThrow(thrown)));
	}

	private finish(outcome: Outcome): void {
		this.isOver = true;
		this.timers.cancelAll();
		// Calls that were started and not awaited still take effect.
		this.calls.line.flush();
		this.finished(outcome);
	}
}
