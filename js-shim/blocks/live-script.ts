// A script on show in a note: when it runs, and runs again. What it looks like is left to a subclass.
import { MarkdownRenderChild } from "obsidian";
import type { Admission, Answer, Request, Script, Served } from "../core/protocol.ts";
import type { Observer } from "../runs/execution.ts";
import { type Report, toFailure } from "../runs/runner.ts";
import type { Job, Module } from "../sandbox/protocol.ts";
import type { Services } from "../services.ts";
import type { LiveBlocks } from "./live-blocks.ts";

export type Card = Extract<Admission, { state: "needs-review" | "needs-click" }>;

export abstract class LiveScript extends MarkdownRenderChild {
	/** The latest attempt to run it. */
	run = 0;
	protected readonly services: Services;
	private attempt = new AbortController();
	private state: "running" | "card" | Served["whenOutdated"] = "running";
	private isOutdated = false;
	private shownObserver: ResizeObserver | undefined;

	protected abstract readonly display: Job["display"];
	protected abstract showCard(card: Card): void;
	/** The old output stays meanwhile. `stop` ends the run, which is then reported like any other. */
	protected abstract showRunning(stop: () => void, wasAskedFor: boolean): Observer;
	protected abstract showReport(report: Report, modules: Module[], signal: AbortSignal): Promise<void>;
	protected abstract offerRefresh(): void;

	constructor(
		private readonly blocks: LiveBlocks,
		el: HTMLElement,
		readonly script: Script,
	) {
		super(el);
		this.services = blocks.services;
	}

	/** Settles when there is something to see, which a PDF export waits for. */
	async begin(): Promise<void> {
		if (this.attempt.signal.aborted) return;
		this.blocks.all.add(this);
		await this.blocks.layoutReady;
		if (this.blocks.all.has(this)) await this.start();
	}

	onunload(): void {
		this.blocks.all.delete(this);
		this.endAttempt();
	}

	refreshCard(): void {
		if (this.state === "card") void this.start();
	}

	outdate(): void {
		this.isOutdated = true;
		if (this.state === "offer") this.offerRefresh();
		if (this.state !== "run-again" && this.state !== "card") return;
		// An observer reports at once if the block has a size, and otherwise when it gets one.
		this.shownObserver ??= new ResizeObserver(() => this.containerEl.isShown() && void this.start());
		if (this.containerEl.isShown()) void this.start();
		else this.shownObserver.observe(this.containerEl.closest("div") ?? this.containerEl);
	}

	protected async review(): Promise<void> {
		const lifetime = new AbortController();
		this.register(() => lifetime.abort());
		const consent = await this.services.runner.review(this.script, lifetime.signal);
		if (consent) await this.start({ consent });
	}

	protected async start(answer: Answer = {}): Promise<void> {
		this.endAttempt();
		const { signal } = (this.attempt = new AbortController());
		const request = this.services.runner.newRequest(this.script, answer);
		this.run = request.run;
		this.state = "running";
		this.isOutdated = false;
		const state = await this.carryOut(request, signal);
		if (signal.aborted) return this.services.core.tell("forget", request.run);
		this.state = state;
		if (this.isOutdated) this.outdate();
	}

	private async carryOut(request: Request, signal: AbortSignal): Promise<LiveScript["state"]> {
		const { runner } = this.services;
		const blank = { codeHash: "", permissions: [], mayBeRich: false, elapsedMs: 0, journal: null };
		let report: Report;
		let modules: Module[] = [];
		try {
			const began = performance.now();
			const admission = await runner.admit(request);
			const known = { ...blank, codeHash: admission.codeHash, permissions: admission.permissions };
			if (admission.state === "admitted") {
				const stopper = new AbortController();
				const stop = (): void => stopper.abort();
				signal.addEventListener("abort", stop);
				if (signal.aborted) stop();
				const observer = signal.aborted ? {} : this.showRunning(stop, Boolean(request.clicked ?? request.consent));
				const ended = await runner.execute(request, admission, this.display, { ...observer, signal: stopper.signal });
				report = { ...known, ...ended, mayBeRich: admission.mayBeRich, elapsedMs: performance.now() - began };
				modules = admission.job.modules;
			} else if (admission.state === "refused") {
				const ending = { ...admission.refusal, line: admission.refusal.line ?? undefined };
				if (!signal.aborted) await this.showReport({ ...known, ending, whenOutdated: "run-again" }, [], signal);
				// Like a card, it may pass once settings or other plugins have changed.
				return "card";
			} else {
				if (!signal.aborted) this.showCard(admission);
				return "card";
			}
		} catch (error) {
			report = { ...blank, ending: toFailure(error), whenOutdated: "offer" };
		}
		if (!signal.aborted) await this.showReport(report, modules, signal);
		return report.whenOutdated;
	}

	private endAttempt(): void {
		this.attempt.abort();
		this.shownObserver?.disconnect();
		if (this.run !== 0) this.services.core.tell("forget", this.run);
	}
}
