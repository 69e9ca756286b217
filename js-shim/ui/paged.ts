import { addButton } from "./controls.ts";

/** Draws the first items, and a button for more while any are left. */
export function drawPaged<Item>(
	parent: HTMLElement,
	items: Item[],
	atFirst: number,
	draw: (list: HTMLElement, item: Item, index: number) => void,
	atOnce = atFirst,
): void {
	const list = parent.createDiv();
	const drawFrom = (start: number): void => {
		const end = start === 0 ? atFirst : start + atOnce;
		items.slice(start, end).forEach((item, at) => draw(list, item, start + at));
		if (end >= items.length) return;
		const showMore = (): void => {
			more.remove();
			drawFrom(end);
		};
		const more = addButton(
			parent,
			`Show more (${(items.length - end).toLocaleString()} left)`,
			showMore,
			"gatehouse-more",
		);
	};
	drawFrom(0);
}
