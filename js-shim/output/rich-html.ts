// A script's own HTML. Only the sanitiser knows what it holds, so it is sliced here and not in the gate.
import { decorate } from "./decorate.ts";
import { parseInert, sanitizeForDrawing } from "./sanitize.ts";
import type { Stage } from "./stage.ts";

const SLICE_ELEMENTS = 300;
/** Their children mean the same when they are sanitised apart from them. */
const CONTAINERS = new Set("article blockquote details div dl main ol p pre section table tbody ul".split(" "));

export async function drawHtml(html: string, stage: Stage): Promise<void> {
	const box = createDiv({ cls: "gatehouse-slice gatehouse-foreign" });
	stage.add([box]);
	await moveChildren(parseInert(html), box, stage);
}

async function moveChildren(source: HTMLElement, target: Element, stage: Stage): Promise<void> {
	for (let first = source.firstChild; first; first = source.firstChild) {
		const isLarge = weigh(first) > SLICE_ELEMENTS;
		const shell = isLarge ? sanitizeForDrawing(source, [first.cloneNode(false)]).firstElementChild : null;
		if (shell) {
			// A table lays out all its rows again for each one added, so it waits until it is whole.
			if (shell.localName !== "table") stage.add([shell], target);
			await moveChildren(source.removeChild(first) as HTMLElement, shell, stage);
			if (shell.localName === "table") stage.add([shell], target);
			continue;
		}
		const nodes = firstSlice(source);
		const clean = sanitizeForDrawing(source, nodes);
		await decorate(clean, stage);
		stage.add([...clean.childNodes], target);
		await stage.drew(nodes.length / 2);
	}
}

function firstSlice(source: HTMLElement): Node[] {
	const nodes: Node[] = [];
	let weight = 0;
	for (const node of source.childNodes) {
		weight += weigh(node);
		if (weight > SLICE_ELEMENTS && nodes.length > 0) break;
		nodes.push(node);
	}
	return nodes;
}

/** Counts no further than it takes to know that a container is large. */
function weigh(node: Node): number {
	if (!CONTAINERS.has((node as Element).localName)) return 3;
	const elements = (node as Element).getElementsByTagName("*");
	return elements.item(SLICE_ELEMENTS) ? Infinity : elements.length + 1;
}
