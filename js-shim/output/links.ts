import { getLinkpath, Keymap } from "obsidian";
import type { DrawContext } from "./context.ts";

const INTERNAL_LINK = "a.internal-link[data-href]";
const MIDDLE_BUTTON = 1;

export function markUnresolvedLinks(el: HTMLElement, context: DrawContext): void {
	for (const link of el.querySelectorAll(INTERNAL_LINK)) {
		const path = getLinkpath(targetOf(link));
		if (path && !context.app.metadataCache.getFirstLinkpathDest(path, sourceOf(link, context))) {
			link.classList.add("is-unresolved");
		}
	}
}

/** Events stop here, or a reading view would open the link a second time. Clicks on tags go on to it. */
export function followLinksIn(root: HTMLElement, context: DrawContext): void {
	const { workspace } = context.app;
	const onClick = (event: MouseEvent): void => {
		const link = (event.target as Element).closest("a");
		if (!link || event.button > MIDDLE_BUTTON || link.matches(".external-link[target]")) return;
		event.preventDefault();
		if (link.matches("a.tag:not(.internal-link)")) return;
		event.stopPropagation();
		if (link.matches(INTERNAL_LINK)) {
			void workspace.openLinkText(targetOf(link), sourceOf(link, context), Keymap.isModEvent(event));
		} else if (link.dataset.footnote) {
			root.querySelector(`[data-footnote-id="${Number(link.dataset.footnote)}"]`)?.scrollIntoView({ block: "center" });
		}
	};
	root.addEventListener("click", onClick);
	root.addEventListener("auxclick", onClick);
	root.addEventListener("mouseover", (event) => {
		const link = (event.target as Element).closest(INTERNAL_LINK);
		if (!link) return;
		event.stopPropagation();
		workspace.trigger("hover-link", {
			event,
			source: "gatehouse",
			hoverParent: context.component,
			targetEl: link,
			linktext: targetOf(link),
			sourcePath: sourceOf(link, context),
		});
	});
}

function targetOf(link: Element): string {
	return link.getAttribute("data-href") ?? "";
}

/** The links in a task belong to the note that holds the task. */
function sourceOf(link: Element, context: DrawContext): string {
	return link.closest("li.task-list-item[data-source]")?.getAttribute("data-source") ?? context.sourcePath;
}
