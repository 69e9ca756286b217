// Puts a result on the page. Nothing here may call MarkdownRenderer.render, which runs every plugin's processors.
import { foldCalloutsIn } from "./callouts.ts";
import type { DrawContext } from "./context.ts";
import { followLinksIn } from "./links.ts";
import type { Output, Part } from "./parts.ts";
import { drawHtml } from "./rich-html.ts";
import { drawSlices } from "./slices.ts";
import { Stage } from "./stage.ts";
import { drawTable } from "./table.ts";
import { drawTasks } from "./tasks.ts";
import { drawText } from "./text.ts";

export type { DrawContext, Output };

/** Replaces the children of `target`, which is never empty in between. Resolves when all is drawn, or on abort. */
export async function drawOutput(output: Output, target: HTMLElement, context: DrawContext): Promise<void> {
	const stage = new Stage(target, context);
	followLinksIn(stage.root, context);
	foldCalloutsIn(stage.root);
	try {
		// The caller has just parsed the result, which for a long one is a time slice's worth already.
		if (output.parts.some((part) => "slices" in part && part.slices.length > 1)) await stage.pacer.rest();
		for (const part of output.parts) await drawPart(part, stage);
		stage.show();
	} catch (error) {
		if (!context.signal.aborted) throw error;
	} finally {
		stage.releaseHeight();
	}
}

function drawPart(part: Part, stage: Stage): Promise<void> {
	switch (part.kind) {
		case "text":
			return drawText(part.text, stage);
		case "markup":
			return drawSlices(part.slices, stage);
		case "html":
			return drawHtml(part.html, stage);
		case "table":
			return drawTable(part, stage);
		case "tasks":
			return drawTasks(part, stage);
	}
}
