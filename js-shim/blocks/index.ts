// Registers the ways in which a note can hold a script.
import { Notice } from "obsidian";
import { isPluginEnabled } from "../host/undeclared.ts";
import type { Services } from "../services.ts";
import { attempt } from "../ui/controls.ts";
import { FencedBlock } from "./fenced-block.ts";
import { freezeBlockAtCursor } from "./freeze.ts";
import { fenceHighlighting } from "./highlighting.ts";
import { expressionIn, InlineExpression } from "./inline-expression.ts";
import { LANGUAGES } from "./languages.ts";
import { LiveBlocks } from "./live-blocks.ts";
import { inlineExpressions } from "./live-preview.ts";

const BOTH_ARE_ON =
	"Gatehouse and Safe JS are both switched on, and only one of them can draw safe-js blocks. " +
	"Switch Safe JS off, then restart Obsidian.";

/** Gives false if another plugin has taken a language. */
function registerFences(blocks: LiveBlocks): boolean {
	const register = (language: string): boolean => {
		try {
			blocks.services.plugin.registerMarkdownCodeBlockProcessor(language, (source, el, context) => {
				const block = new FencedBlock(blocks, el, source, language, context);
				context.addChild(block);
				return block.begin();
			});
			return true;
		} catch {
			return false;
		}
	};
	return LANGUAGES.map(register).every(Boolean);
}

export function registerBlocks(services: Services): void {
	const { app, plugin } = services;
	const blocks = new LiveBlocks(services);
	const ownsFences = registerFences(blocks);
	app.workspace.onLayoutReady(() => {
		if (!ownsFences || isPluginEnabled(app, "safe-js")) new Notice(BOTH_ARE_ON, 0);
	});

	plugin.registerMarkdownPostProcessor(async (el, context) => {
		const begun = el.findAll(":not(pre) > code").map(async (code) => {
			// A script's own output and errors are never scripts.
			const source = code.closest(".gatehouse-block") ? undefined : expressionIn(code.textContent);
			if (!source) return;
			const expression = new InlineExpression(blocks, source, context.sourcePath);
			code.replaceWith(expression.containerEl);
			context.addChild(expression);
			await expression.begin();
		});
		await Promise.all(begun);
	});
	plugin.registerEditorExtension([inlineExpressions(blocks), fenceHighlighting]);
	plugin.registerHoverLinkSource("gatehouse", { display: "Gatehouse", defaultMod: false });

	plugin.addCommand({
		id: "freeze-block",
		name: "Freeze this block into Markdown",
		editorCallback: (editor, { file }) => attempt(() => freezeBlockAtCursor(blocks, editor, file?.path ?? "")),
	});
}
