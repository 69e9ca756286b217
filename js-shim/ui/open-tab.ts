import type { View, Workspace } from "obsidian";

/** Shows the tab with this kind of view, opening one if there is none. Gives its view if it was open already. */
export async function openTab(workspace: Workspace, type: string): Promise<View | undefined> {
	const [open] = workspace.getLeavesOfType(type);
	const leaf = open ?? workspace.getLeaf("tab");
	if (!open) await leaf.setViewState({ type, active: true });
	await workspace.revealLeaf(leaf);
	return open?.view;
}
