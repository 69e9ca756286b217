import { setIcon } from "obsidian";

const KINDS_BY_ICON = {
	"clipboard-list": ["abstract", "summary", "tldr"],
	info: ["info"],
	"check-circle-2": ["todo"],
	flame: ["tip", "hint", "important"],
	check: ["success", "check", "done"],
	"help-circle": ["question", "help", "faq"],
	"alert-triangle": ["warning", "caution", "attention"],
	x: ["failure", "fail", "missing"],
	zap: ["danger", "error"],
	bug: ["bug"],
	list: ["example"],
	quote: ["quote", "cite"],
};

export function addCalloutIcons(el: HTMLElement): void {
	for (const icon of el.querySelectorAll<HTMLElement>("div.callout-icon")) {
		const kind = icon.closest(".callout")?.getAttribute("data-callout") ?? "";
		setIcon(icon, Object.entries(KINDS_BY_ICON).find(([, kinds]) => kinds.includes(kind))?.[0] ?? "pencil");
	}
	for (const fold of el.querySelectorAll<HTMLElement>("div.callout-fold")) {
		setIcon(fold, "chevron-down");
		fold.toggleClass("is-collapsed", fold.matches(".is-collapsed > .callout-title > *"));
	}
}

export function foldCalloutsIn(root: HTMLElement): void {
	root.addEventListener("click", (event) => {
		const clicked = (event.target as Element).closest("a, .callout.is-collapsible > .callout-title");
		if (!clicked?.matches(".callout-title") || !root.contains(clicked)) return;
		event.stopPropagation();
		const isCollapsed = !clicked.matches(".is-collapsed > *");
		clicked.querySelector(".callout-fold")?.classList.toggle("is-collapsed", isCollapsed);
		for (let piece: Element | null = clicked.parentElement; piece; piece = continuationOf(piece)) {
			piece.classList.toggle("is-collapsed", isCollapsed);
		}
	});
}

/** The callouts that a cut parts are opened again in the next slice, in the same order. */
function continuationOf(callout: Element): Element | null {
	const slice = callout.closest(".gatehouse-slice");
	const index = Array.from(slice?.querySelectorAll(".callout[data-continues]") ?? []).indexOf(callout);
	return slice?.nextElementSibling?.querySelectorAll(".callout[data-continued]")[index] ?? null;
}
