// Takes scripts from admission to their end, for blocks, vault scripts and other plugins alike.
import { type App, debounce, Events } from "obsidian";
import type { Core } from "../core/core.ts";
import { CodedError, messageOf } from "../core/errors.ts";
import type { Admission, Admitted, Answer, Consent, Request, Script } from "../core/protocol.ts";
import type { Host } from "../host/host.ts";
import { networkOperations } from "../host/network.ts";
import type { Job } from "../sandbox/protocol.ts";
import { Sandbox } from "../sandbox/sandbox.ts";
import { ask, type Question } from "../ui/questions.ts";
import { askForConsent } from "../ui/review-modal.ts";
import { CANCELLED, type Ended, Execution, type Observer, type RunFailure } from "./execution.ts";

export interface Report extends Ended {
	codeHash: string;
	permissions: string[];
	mayBeRich: boolean;
	elapsedMs: number;
}

interface Attendance extends Observer {
	/** Whether the owner may be asked. If not, a script that needs their answer fails. */
	mayAsk: boolean;
	/** The owner has asked for this very run, as with the Run button. */
	mayClick: boolean;
	display?: Job["display"];
}

const QUIET_MS = 100;

const denied = (message: string): RunFailure => ({ status: "permission-denied", code: "missing-permission", message });

export function toFailure(error: unknown): RunFailure {
	const code = error instanceof CodedError ? error.code : "host-failed";
	return { status: code === "cancelled" ? code : "runtime-error", code, message: messageOf(error) };
}

/** Triggers `ended` after each run, with its entry in the history, `consented` and `surface-changed`. */
export class Runner extends Events {
	readonly sandbox = new Sandbox();
	private readonly executions = new Map<number, Execution>();
	private readonly switchedOff = new AbortController();
	private lastRun = 0;
	private surface: string | undefined;

	constructor(
		private readonly app: App,
		private readonly core: Core,
		host: Host,
	) {
		super();
		this.on(
			"ended",
			debounce(() => core.isStarted && core.query("saveEnds"), QUIET_MS),
		);
		host.deliver = (run, replies, parcels): void => this.executions.get(run)?.reply(replies, parcels);
		host.changes.on("changed", () => this.sandbox.vaultChanged());
		core.on("settings-changed", () => this.sandbox.vaultChanged());
		host.add({
			...networkOperations((run) => this.signalOf(run)),
			holdClock: ({ run, held }: { run: number; held: boolean }) => this.executions.get(run)?.holdClock(held),
			scanImports: ({ source, module }: { source: string; module: boolean }) =>
				this.sandbox.scanImports(source, module ? "module" : "script"),
			ask: (question: Question & { run: number }) =>
				ask(app, question, this.signalOf(question.run), () => this.executions.get(question.run)?.stop(CANCELLED)),
		});
	}

	signalOf(run: number): AbortSignal {
		return this.executions.get(run)?.signal ?? AbortSignal.abort();
	}

	surfaceChanged(): void {
		this.surface = undefined;
		this.trigger("surface-changed");
	}

	newRequest(script: Script, answer: Answer = {}): Request {
		return { ...script, ...answer, run: this.newRun() };
	}

	newRun(): number {
		return ++this.lastRun;
	}

	/** What is admitted must be executed. */
	async admit(request: Request): Promise<Admission> {
		const admission = await this.core.command("admit", request);
		if (request.consent?.remember) this.trigger("consented");
		return admission;
	}

	async review(script: Script, signal?: AbortSignal): Promise<Consent | undefined> {
		const review = await this.core.command("review", this.newRequest(script));
		return askForConsent(this.app, review, [this.switchedOff.signal, ...(signal ? [signal] : [])]);
	}

	async execute(
		request: Pick<Request, "run" | "source" | "mode">,
		admitted: Admitted,
		display: Job["display"],
		observer: Observer,
	): Promise<Ended> {
		const { run, source, mode } = request;
		const surface = (this.surface ??= JSON.stringify(this.core.query("surface")));
		const job: Job = { ...admitted.job, mode, source, surface, display };
		const execution = new Execution(this.core, this.sandbox, run, job, admitted, observer);
		this.executions.set(run, execution);
		if (this.switchedOff.signal.aborted) execution.stop(CANCELLED);
		const ended = await execution.ended;
		this.executions.delete(run);
		this.trigger("ended", ended.journal);
		return ended;
	}

	/** Runs a script that has no block to wait in. It never rejects. */
	async attend(script: Script, attendance: Attendance): Promise<Report> {
		const { mayAsk, mayClick, display = "none", signal } = attendance;
		const report: Report = {
			...{ codeHash: "", permissions: [], mayBeRich: false, elapsedMs: 0 },
			...{ journal: null, whenOutdated: "stay", ending: CANCELLED },
		};
		try {
			for (let consent: Consent | undefined; ;) {
				const request = this.newRequest(script, { consent, clicked: mayClick });
				const began = performance.now();
				const admission = await this.admit(request);
				Object.assign(report, { codeHash: admission.codeHash, permissions: admission.permissions });
				if (admission.state === "admitted") {
					const ended = await this.execute(request, admission, display, attendance);
					return { ...report, ...ended, mayBeRich: admission.mayBeRich, elapsedMs: performance.now() - began };
				} else if (admission.state === "refused") {
					return { ...report, ending: { ...admission.refusal, line: admission.refusal.line ?? undefined } };
				} else if (signal?.aborted) {
					return report;
				} else if (admission.state === "needs-click") {
					const why = admission.crashed ? "It was running when Obsidian last closed" : "It changes or asks things";
					return { ...report, ending: denied(`${why}, so it has to be run by hand first.`) };
				} else if (!mayAsk) {
					return { ...report, ending: denied("The script has not been approved on this device.") };
				}
				consent = await this.review(script, signal);
				if (signal?.aborted || this.switchedOff.signal.aborted) return report;
				if (!consent) return { ...report, ending: denied("The script was not allowed.") };
			}
		} catch (error) {
			return { ...report, ending: toFailure(error) };
		}
	}

	dispose(): void {
		this.switchedOff.abort();
		for (const execution of this.executions.values()) execution.stop(CANCELLED);
		this.sandbox.dispose();
	}
}
