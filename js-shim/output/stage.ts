import type { DrawContext } from "./context.ts";
import { Pacer } from "./pacer.ts";

const SCREENFUL_LINES = 100;
/** Each change to the page costs a pass over all that is on it, so the page grows by a share and not by a slice. */
const GROWTH = 1.125;

/** One drawing. It grows off the page, and takes the old one's place when it is whole or fills the screen. */
export class Stage {
	readonly root = createDiv({ cls: ["gatehouse-result", "markdown-rendered"] });
	readonly pacer: Pacer;
	/** How many tables have been drawn so far under each heading row. */
	readonly tablesSeen = new Map<string, number>();
	private lines = 0;
	private placedLines = 0;
	private readonly waiting: [parent: Element, nodes: Node[]][] = [];
	private isShown = false;

	constructor(
		readonly target: HTMLElement,
		readonly context: DrawContext,
	) {
		this.pacer = new Pacer(context.signal);
	}

	/** Appends the nodes to `parent`, in turn and by the time that the drawing is whole. */
	add(nodes: Node[], parent: Element = this.root): void {
		this.waiting.push([parent, nodes]);
	}

	/** Lets the browser skip the layout of `el` while it is off screen. Call it before `drew`. */
	defer(el: HTMLElement, lines: number): void {
		if (this.lines + lines < SCREENFUL_LINES / 2) return;
		el.addClass("gatehouse-deferred");
		el.setCssProps({ "--gatehouse-lines": String(lines) });
	}

	async drew(lines: number): Promise<void> {
		// Shown only now that more has followed the first screenful, so that a short result appears all at once.
		if (this.lines >= SCREENFUL_LINES && !this.isShown) {
			// The note must not shrink under the reader while the rest follows.
			const height = this.target.hasChildNodes() ? this.target.clientHeight : 0;
			this.root.setCssProps({ "--gatehouse-held-height": `${height}px` });
			this.root.addClass("is-drawing");
			this.show();
		}
		this.lines += lines;
		if (this.lines >= this.placedLines * GROWTH) this.placeWaiting();
		await this.pacer.restIfDue();
	}

	show(): void {
		this.context.signal.throwIfAborted();
		this.placeWaiting();
		if (!this.isShown) this.target.replaceChildren(this.root);
		this.isShown = true;
	}

	releaseHeight(): void {
		this.root.removeClass("is-drawing");
	}

	private placeWaiting(): void {
		for (const [parent, nodes] of this.waiting.splice(0)) parent.append(...nodes);
		this.placedLines = this.lines;
	}
}
