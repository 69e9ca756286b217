// The command that turns the block at the cursor into the plain Markdown of its output.
import { type Editor, Notice } from "obsidian";
import { failureText } from "../ui/failure.ts";
import { FencedBlock } from "./fenced-block.ts";
import { scriptIn } from "./languages.ts";
import type { LiveBlocks } from "./live-blocks.ts";

export async function freezeBlockAtCursor(blocks: LiveBlocks, editor: Editor, path: string): Promise<void> {
	const { core, runner } = blocks.services;
	await core.ready();
	const fence = core.query("blockAt", editor.getValue(), editor.getCursor().line);
	if (!fence) throw new Error("Put the cursor inside a safe-js block first.");
	const { language, source, line } = fence;

	// What is on show is frozen as it stands, so that a script which writes or asks is not run a second time.
	const drawn = [...blocks.all].filter((block) => block instanceof FencedBlock);
	let result = drawn.find(
		(block) => block.script.path === path && block.script.source === source && block.result,
	)?.result;
	if (!result) {
		const attendance = { mayAsk: true, mayClick: false, display: "block" } as const;
		const { ending, mayBeRich } = await runner.attend(scriptIn(language, source, path), attendance);
		if (ending.status !== "success") throw new Error(`The block was not frozen. ${failureText(ending)}`);
		result = { json: ending.json, mayBeRich };
	}
	await core.command("freeze", { path, source, line }, result.json, result.mayBeRich);
	core.trigger("history-changed");
	new Notice("The block was frozen. The history can bring it back.");
}
