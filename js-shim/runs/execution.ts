// One admitted run: ties its worker to the gate, and ends both together.
import type { Core } from "../core/core.ts";
import { messageOf } from "../core/errors.ts";
import type { Admitted, FailureStatus, Served } from "../core/protocol.ts";
import type { ConsoleLine, Failure, Job, Lease, Outcome } from "../sandbox/protocol.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { Clock } from "./clock.ts";

export type RunFailure = Omit<Failure, "status"> & { status: FailureStatus };
export type Ending = { status: "success"; json: string } | RunFailure;
export type Ended = Served & { ending: Ending };

export interface Observer {
	signal?: AbortSignal;
	logged?(lines: ConsoleLine[]): void;
	/** The run waits for the person or for the index, or does so no longer. */
	waiting?(isWaiting: boolean): void;
}

export const CANCELLED: RunFailure = { status: "cancelled", code: "cancelled", message: "The run was cancelled." };

/** How long a stopped run's calls get to end, so that its entry in the history can be offered. */
const WINDING_DOWN_MS = 500;

export class Execution {
	readonly ended: Promise<Ended>;
	private readonly controller = new AbortController();
	private readonly clock: Clock;
	private readonly lease: Lease;
	private ending: Ending | undefined;
	private holds = 0;

	constructor(
		private readonly core: Core,
		sandbox: Sandbox,
		private readonly run: number,
		job: Job,
		private readonly admitted: Admitted,
		private readonly observer: Observer,
	) {
		const { timeLimitMs } = admitted;
		const message = `The script ran past its time limit of ${(timeLimitMs ?? 0) / 1000} s and was stopped.`;
		this.clock = new Clock(timeLimitMs, () => this.stop({ status: "timeout", code: "limit-exceeded", message }));
		this.lease = sandbox.run(job, {
			started: () => this.clock.release(),
			calls: (batch) => core.calls(run, batch),
			logged: (lines) => observer.logged?.(lines),
			finished: (outcome) => this.finish(outcome),
		});
		this.ended = this.untilEnded(core.command("serve", run));
	}

	/** Fires when the run is stopped from outside. */
	get signal(): AbortSignal {
		return this.controller.signal;
	}

	reply(json: string, parcels: string[]): void {
		this.lease.reply(json, parcels);
	}

	holdClock(isHeld: boolean): void {
		if (isHeld) this.clock.hold();
		else this.clock.release();
		this.holds += isHeld ? 1 : -1;
		this.observer.waiting?.(this.holds > 0);
	}

	stop(failure: RunFailure): void {
		if (this.signal.aborted) return;
		if (!this.outcomeStands(failure)) this.ending = failure;
		// First the rights, since a busy worker outlives its termination.
		this.core.tell("revoke", this.run);
		this.lease.stop();
		this.controller.abort();
	}

	/** Calls that a script did not wait for can outlast its time limit. That matters only if they may be changes. */
	private outcomeStands({ status }: RunFailure): boolean {
		if (!this.ending || status !== "timeout") return false;
		return this.ending.status !== "success" || !this.admitted.mayChange;
	}

	private finish(outcome: Outcome): void {
		this.ending = outcome;
		this.core.tell("close", this.run);
	}

	private async untilEnded(served: Promise<Served>): Promise<Ended> {
		const unknown: Served = { journal: null, whenOutdated: "offer" };
		const givenUp = new Promise<Served>((resolve) =>
			this.signal.addEventListener("abort", () => window.setTimeout(resolve, WINDING_DOWN_MS, unknown)),
		);
		const cancel = (): void => this.stop(CANCELLED);
		this.observer.signal?.addEventListener("abort", cancel);
		if (this.observer.signal?.aborted) cancel();

		const outcome = await Promise.race([served, givenUp]).catch((error: unknown) => {
			this.stop({ status: "runtime-error", code: "host-failed", message: messageOf(error) });
			return unknown;
		});
		if (!this.ending) cancel();
		this.clock.stop();
		this.observer.signal?.removeEventListener("abort", cancel);
		return { ...outcome, ending: this.ending ?? CANCELLED };
	}
}
