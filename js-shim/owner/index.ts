// Registers what the owner uses to look after scripts.
import type { Services } from "../services.ts";
import { attempt } from "../ui/controls.ts";
import { undoRun } from "../ui/undo.ts";

async function undoLastRun({ app, core }: Services): Promise<void> {
	const [name] = (await core.command("history")).names;
	if (name === undefined) throw new Error("No script has changed anything yet.");
	await undoRun(app, core, name);
}

export function registerOwnerTools(services: Services): void {
	services.plugin.addCommand({
		id: "undo-last-run",
		name: "Undo the last run",
		callback: () => attempt(() => undoLastRun(services)),
	});
}
