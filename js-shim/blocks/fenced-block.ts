// How a fenced block looks, from its card to its result.
import type { MarkdownPostProcessorContext } from "obsidian";
import type { Answer, Asked, BlockPlace } from "../core/protocol.ts";
import type { Observer, RunFailure } from "../runs/execution.ts";
import { type Card, type Report, toFailure } from "../runs/runner.ts";
import type { ConsoleLine, Module } from "../sandbox/protocol.ts";
import { addButton, counted } from "../ui/controls.ts";
import { drawFailure } from "../ui/failure.ts";
import { present } from "../ui/present.ts";
import { addUndoButton, drawConsoleLines, drawResult } from "../ui/result-view.ts";
import { DEBUG_LANGUAGE, scriptIn } from "./languages.ts";
import type { LiveBlocks } from "./live-blocks.ts";
import { LiveScript } from "./live-script.ts";

/** A first run that ends sooner shows no placeholder, which would only flicker. */
const PLACEHOLDER_MS = 100;
/** A run that ends sooner shows no Stop button. */
const SLOW_MS = 1000;

const summary = ({ name, reach }: Asked): string => (reach?.startsWith("Only ") ? `${name}, o${reach.slice(1)}` : name);

function debugListing({ ending, codeHash, permissions, elapsedMs }: Report): string {
	const last = ending.status === "success" ? `value: ${ending.json}` : `message: ${ending.message}`;
	const about = `status: ${ending.status}\ncodeHash: ${codeHash}\npermissions: ${permissions.join(", ")}`;
	return `${about}\nelapsedMs: ${Math.round(elapsedMs)}\n${last}`;
}

export class FencedBlock extends LiveScript {
	/** What is on show, if it is a result that is up to date. */
	result: { json: string; mayBeRich: boolean } | undefined;
	protected readonly display = "block";
	private readonly consoleEl: HTMLElement;
	private readonly outputEl: HTMLElement;
	private readonly footerEl: HTMLElement;
	private lines: ConsoleLine[] = [];
	private hasOutput = false;
	private slowTimer: number | undefined;
	private placeholderTimer: number | undefined;
	private status = "Starting…";

	constructor(
		blocks: LiveBlocks,
		el: HTMLElement,
		source: string,
		private readonly language: string,
		private readonly context: MarkdownPostProcessorContext,
	) {
		super(blocks, el, scriptIn(language, source, context.sourcePath));
		el.addClass("gatehouse-block");
		this.consoleEl = el.createDiv("gatehouse-console");
		this.outputEl = el.createDiv("gatehouse-output");
		this.footerEl = el.createDiv("gatehouse-footer");
		this.placeholderTimer = window.setTimeout(() => this.showStatus(this.status), PLACEHOLDER_MS);
	}

	protected async start(answer?: Answer): Promise<void> {
		if (this.language === DEBUG_LANGUAGE && !(await this.areDebugBlocksOn())) {
			return this.showStatus("Debug blocks are switched off in Gatehouse's settings.");
		}
		await super.start(answer);
	}

	protected showCard(card: Card): void {
		this.dropPlaceholder();
		this.clear();
		this.hasOutput = false;
		const el = createDiv("gatehouse-card");
		const words = el.createDiv("gatehouse-card-words");
		const needsReview = card.state === "needs-review";
		const waits = !needsReview && card.crashed ? "was running when Obsidian last closed" : "runs only when you ask";
		words.createDiv({
			cls: "gatehouse-card-title",
			text: `This script ${needsReview ? "needs your approval" : waits}`,
		});
		const imports = needsReview && card.modules > 0 ? [`Imports ${counted(card.modules, "file")}`] : [];
		words.createDiv({ cls: "gatehouse-muted", text: [...card.asked.map(summary), ...imports].join(" · ") });
		if (needsReview) addButton(el, "Review", () => this.review());
		else addButton(el, "Run", () => this.start({ clicked: true }), "mod-cta");
		this.outputEl.replaceChildren(el);
	}

	protected showRunning(stop: () => void, wasAskedFor: boolean): Observer {
		this.lines = [];
		this.result = undefined;
		if (wasAskedFor) this.footerEl.empty();
		this.setStatus("Running…");
		window.clearTimeout(this.slowTimer);
		this.slowTimer = window.setTimeout(() => {
			this.footerEl.empty();
			if (this.hasOutput) this.footerEl.createSpan({ cls: "gatehouse-muted", text: "Running…" });
			addButton(this.footerEl, "Stop", stop);
		}, SLOW_MS);
		return {
			logged: (lines) => {
				this.lines.push(...lines);
				if (!this.hasOutput) drawConsoleLines(this.consoleEl, lines);
			},
			waiting: (isWaiting) => this.setStatus(isWaiting ? "Waiting…" : "Running…"),
		};
	}

	protected async showReport(report: Report, modules: Module[], signal: AbortSignal): Promise<void> {
		const { ending, mayBeRich, journal, whenOutdated } = report;
		this.dropPlaceholder();
		const isDebug = this.language === DEBUG_LANGUAGE;
		const json = isDebug ? JSON.stringify(debugListing(report)) : ending.status === "success" && ending.json;
		try {
			if (json) {
				const place = { sourcePath: this.script.path, component: this, signal };
				await drawResult(this.services, await present(this.services.core, json, mayBeRich), this.outputEl, place);
			} else if (ending.status !== "success") {
				this.showFailure(ending, modules);
			}
		} catch (error) {
			this.showFailure(toFailure(error), modules);
		}
		if (signal.aborted) return;
		this.clear();
		this.hasOutput = true;
		this.result = json ? { json, mayBeRich } : undefined;
		drawConsoleLines(this.consoleEl, this.lines.splice(0));
		if (whenOutdated === "stay" || ending.status === "timeout" || ending.status === "cancelled") {
			addButton(this.footerEl, "Run again", () => this.start({ clicked: true }));
		}
		if (journal) addUndoButton(this.services, this.footerEl, journal);
	}

	protected offerRefresh(): void {
		this.footerEl.empty();
		this.footerEl.createSpan({ cls: "gatehouse-muted", text: "What this script read has changed." });
		addButton(this.footerEl, "Run again", () => this.start({ clicked: true }));
	}

	private showFailure(failure: RunFailure, modules: Module[]): void {
		const { source, mode, path } = this.script;
		const el = drawFailure(createDiv(), failure, source, modules);
		const { permission } = failure;
		if (permission && mode === "script" && path.endsWith(".md")) {
			const place = (): BlockPlace => ({
				path,
				source,
				line: this.context.getSectionInfo(this.containerEl)?.lineStart ?? null,
			});
			addButton(el, `Add // @permission ${permission}`, () =>
				this.services.core.command("declarePermission", place(), permission),
			);
		}
		this.outputEl.replaceChildren(el);
	}

	private setStatus(text: string): void {
		this.status = text;
		if (!this.hasOutput && this.placeholderTimer === undefined) this.showStatus(text);
	}

	private dropPlaceholder(): void {
		window.clearTimeout(this.placeholderTimer);
		this.placeholderTimer = undefined;
	}

	private showStatus(text: string): void {
		this.dropPlaceholder();
		this.outputEl.replaceChildren(createDiv({ cls: "gatehouse-status", text }));
	}

	private clear(): void {
		window.clearTimeout(this.slowTimer);
		this.result = undefined;
		this.consoleEl.empty();
		this.footerEl.empty();
	}

	private async areDebugBlocksOn(): Promise<boolean> {
		const { core } = this.services;
		// If the core cannot start, the run says why.
		return core.ready().then(
			() => core.query("settings").settings.debugBlocksEnabled,
			() => true,
		);
	}

	onunload(): void {
		this.dropPlaceholder();
		window.clearTimeout(this.slowTimer);
		super.onunload();
	}
}
