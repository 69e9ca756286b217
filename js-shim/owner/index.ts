// Registers what the owner uses to look after scripts.
import { addFailingCommands } from "../runs/vault-scripts.ts";
import type { Services } from "../services.ts";
import { attempt } from "../ui/controls.ts";
import { undoLastRun } from "./history/undo-last-run.ts";
import { HISTORY_VIEW, HistoryView, openHistory } from "./history/view.ts";
import { importFromSafeJs } from "./import-safe-js.ts";
import { showSelfCheck } from "./self-check/modal.ts";
import { warnOfVanishedFolders } from "./settings/folders.ts";
import { SettingsTab } from "./settings/tab.ts";

const COMMANDS: [id: string, name: string, run: (services: Services) => Promise<void>][] = [
	["open-history", "Open the history of changes", openHistory],
	["undo-last-run", "Undo the last run", undoLastRun],
	["import-safe-js", "Import from Safe JS", importFromSafeJs],
	["self-check", "Run a self-check", showSelfCheck],
];

export function registerOwnerTools(services: Services): void {
	const { app, plugin, core } = services;
	plugin.addSettingTab(new SettingsTab(services));
	plugin.registerView(HISTORY_VIEW, (leaf) => new HistoryView(leaf, services));
	warnOfVanishedFolders(services);
	for (const [id, name, run] of COMMANDS) plugin.addCommand({ id, name, callback: () => attempt(() => run(services)) });

	let isLoaded = true;
	plugin.register(() => (isLoaded = false));
	app.workspace.onLayoutReady(() => {
		core.ready().catch((reason: unknown) => isLoaded && addFailingCommands(services, reason));
	});
}
