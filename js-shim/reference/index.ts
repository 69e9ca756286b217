// Registers the reference tab and the command that saves the types.
import type { Workspace } from "obsidian";
import type { Services } from "../services.ts";
import { attempt } from "../ui/controls.ts";
import { openTab } from "../ui/open-tab.ts";
import { REFERENCE_VIEW, ReferenceView } from "./reference-view.ts";
import { saveTypes } from "./save-types.ts";

async function openReference(workspace: Workspace): Promise<void> {
	const reused = await openTab(workspace, REFERENCE_VIEW);
	// Other plugins may have added something since it was drawn.
	if (reused instanceof ReferenceView) await reused.draw();
}

export function registerReference(services: Services): void {
	const { app, plugin } = services;
	plugin.registerView(REFERENCE_VIEW, (leaf) => new ReferenceView(leaf, services));
	plugin.addCommand({
		id: "open-api-docs",
		name: "Open the script reference",
		callback: () => attempt(() => openReference(app.workspace)),
	});
	plugin.addCommand({
		id: "save-types",
		name: "Save script types for code editors",
		callback: () => attempt(() => saveTypes(app.vault)),
	});
}
