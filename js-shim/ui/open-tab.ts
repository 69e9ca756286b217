import type { Workspace } from "obsidian";

/** Shows the tab with this kind of view, opening one if there is none. */
export async function openTab(workspace: Workspace, type: string): Promise<void> {
	const [open] = workspace.getLeavesOfType(type);
	const leaf = open ?? workspace.getLeaf("tab");
	if (!open) await leaf.setViewState({ type, active: true });
	await workspace.revealLeaf(leaf);
}
