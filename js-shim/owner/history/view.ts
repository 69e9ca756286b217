// The tab that lists what runs have changed, the newest first.
import { ItemView, type WorkspaceLeaf } from "obsidian";
import { messageOf } from "../../core/errors.ts";
import type { HistoryEntry } from "../../core/protocol.ts";
import { Pacer } from "../../output/pacer.ts";
import type { Services } from "../../services.ts";
import { addButton } from "../../ui/controls.ts";
import { openTab } from "../../ui/open-tab.ts";
import { createEntry } from "./entry.ts";

export const HISTORY_VIEW = "gatehouse-history";

const RUNS_AT_ONCE = 20;

export async function openHistory({ app, core }: Services): Promise<void> {
	// For a tab that is already open: a sync may have added to the history unheard.
	core.trigger("history-changed");
	await openTab(app.workspace, HISTORY_VIEW);
}

/** A journal only grows, so this tells whether an entry has changed. */
const stateOf = (entry: HistoryEntry): string =>
	entry.error ? entry.error.message : `${entry.changes.length} ${entry.isUndone}`;

export class HistoryView extends ItemView {
	private runsWanted = RUNS_AT_ONCE;
	/** An entry that has not changed keeps its element, and so its open diffs. */
	private drawn = new Map<string, { state: string; el: HTMLElement }>();
	private isDrawing = false;
	private isOutdated = false;

	constructor(
		leaf: WorkspaceLeaf,
		private readonly services: Services,
	) {
		super(leaf);
	}

	getViewType(): string {
		return HISTORY_VIEW;
	}

	getDisplayText(): string {
		return "Gatehouse history";
	}

	getIcon(): string {
		return "history";
	}

	async onOpen(): Promise<void> {
		this.registerEvent(this.services.core.on("history-changed", () => this.refresh()));
		// A restored tab must not start the core while the app is still loading.
		this.app.workspace.onLayoutReady(() => this.refresh());
	}

	private refresh(): void {
		this.isOutdated = true;
		if (!this.isDrawing) void this.drawUntilCurrent();
	}

	private async drawUntilCurrent(): Promise<void> {
		this.isDrawing = true;
		while (this.isOutdated) {
			this.isOutdated = false;
			await this.draw().catch((error: unknown) => this.contentEl.setText(messageOf(error)));
		}
		this.isDrawing = false;
	}

	private async draw(): Promise<void> {
		const { names, keptDays } = await this.services.core.command("history", this.runsWanted + 1);
		const entries = await this.entriesFor(names.slice(0, this.runsWanted));
		const page = createDiv("gatehouse-history");
		page.createEl("p", {
			cls: "gatehouse-muted",
			text: `What scripts and agents changed in your files. Each run is kept for ${keptDays} days, in .trash/gatehouse. Emptying that folder empties the history.`,
		});
		if (names.length === 0) page.createDiv({ cls: "gatehouse-nothing", text: "The history is empty." });
		const { scrollTop } = this.contentEl;
		page.append(...entries);
		if (names.length > entries.length) addButton(page, "Show older runs", () => this.showOlder(), "gatehouse-more");
		this.contentEl.replaceChildren(page);
		this.contentEl.scrollTop = scrollTop;
	}

	private async entriesFor(names: string[]): Promise<HTMLElement[]> {
		const pacer = new Pacer();
		const drawn: typeof this.drawn = new Map();
		for (const name of names) {
			const entry = await this.services.core.command("historyEntry", name);
			const [state, old] = [stateOf(entry), this.drawn.get(name)];
			drawn.set(name, old?.state === state ? old : { state, el: createEntry(this.services, entry) });
			await pacer.restIfDue();
		}
		this.drawn = drawn;
		return [...drawn.values()].map(({ el }) => el);
	}

	private showOlder(): void {
		this.runsWanted += RUNS_AT_ONCE;
		this.refresh();
	}
}
