// The generated reference, followed by what other plugins have added.
import { ItemView, type WorkspaceLeaf } from "obsidian";
import reference from "../../docs/reference.md?text";
import type { Services } from "../services.ts";
import { addButton, attempt } from "../ui/controls.ts";
import { drawResult } from "../ui/result-view.ts";

export const REFERENCE_VIEW = "gatehouse-reference";

export class ReferenceView extends ItemView {
	private drawing = new AbortController();
	private readonly contentsEl = createEl("nav", "gatehouse-reference-contents");
	private readonly pageEl = createDiv("gatehouse-reference-page markdown-rendered");

	constructor(
		leaf: WorkspaceLeaf,
		private readonly services: Services,
	) {
		super(leaf);
	}

	getViewType(): string {
		return REFERENCE_VIEW;
	}

	getDisplayText(): string {
		return "Script reference";
	}

	getIcon(): string {
		return "book-open";
	}

	async draw(): Promise<void> {
		const { core } = this.services;
		this.drawing.abort();
		const { signal } = (this.drawing = new AbortController());
		await core.ready();
		const items = [{ format: "markdown", content: reference }, core.query("additions")].filter(Boolean);
		const output = core.present(JSON.stringify({ format: "sequence", items }), true);
		await drawResult(this.services, output, this.pageEl, { sourcePath: "", component: this, signal });
		if (signal.aborted) return;
		this.contentsEl.empty();
		for (const heading of this.pageEl.findAll("h2, .gatehouse-view-title")) {
			addButton(this.contentsEl, heading.getText(), () => heading.scrollIntoView());
		}
	}

	protected async onOpen(): Promise<void> {
		this.contentEl.addClass("gatehouse-reference");
		this.contentEl.replaceChildren(this.contentsEl, this.pageEl);
		// A tab that is restored at start-up must not hold up the layout.
		this.app.workspace.onLayoutReady(() => attempt(() => this.draw()));
	}

	protected async onClose(): Promise<void> {
		this.drawing.abort();
	}
}
