import type { App, OpenViewState, SplitDirection, WorkspaceLeaf } from "obsidian";
import { CodedError } from "../core/errors.ts";
import { fileAt, type Operations } from "./operations.ts";
import { leafId } from "./undeclared.ts";

type LeafKind = "tab" | "split";

interface OpenFile {
	path: string;
	subpath: string;
	newLeaf: LeafKind | null;
	state: OpenViewState;
}

export function workspaceOperations(app: App): Operations {
	const { workspace } = app;

	/** From the leaf's state, since a tab that has not been looked at yet has no real view. */
	function describe(leaf: WorkspaceLeaf | null): object | null {
		if (!leaf) return null;
		const { type, pinned, state } = leaf.getViewState();
		const path = typeof state?.file === "string" ? state.file : null;
		const active = leaf === workspace.getMostRecentLeaf();
		return { id: leafId(leaf), viewType: type, active, pinned: Boolean(pinned), path };
	}

	function leafAt(id: string): WorkspaceLeaf {
		const leaf = workspace.getLeafById(id);
		if (!leaf) throw new CodedError("not-found", "The tab has been closed.");
		return leaf;
	}

	return {
		activeFile: () => workspace.getActiveFile()?.path,
		lastOpenFiles: () => workspace.getLastOpenFiles(),
		leavesOfType: ({ viewType }: { viewType: string }) => workspace.getLeavesOfType(viewType).map(describe),
		recentLeaf: () => describe(workspace.getMostRecentLeaf()),
		layout: () => workspace.getLayout(),

		leaf: ({ id }: { id: string }) => describe(workspace.getLeafById(id)),
		// Not openLinkText, which creates a note that is missing.
		openFile: ({ path, subpath, newLeaf, state }: OpenFile) =>
			workspace
				.getLeaf(newLeaf ?? false)
				.openFile(fileAt(app, path), subpath ? { ...state, eState: { ...state.eState, subpath } } : state),
		revealLeaf: ({ id }: { id: string }) => workspace.revealLeaf(leafAt(id)),
		setActiveLeaf: ({ id, focus }: { id: string; focus: boolean | null }) =>
			workspace.setActiveLeaf(leafAt(id), { focus: focus ?? undefined }),
		newLeaf: ({ kind, direction }: { kind: LeafKind; direction: SplitDirection | null }) =>
			describe(kind === "split" ? workspace.getLeaf(kind, direction ?? undefined) : workspace.getLeaf(kind)),
	};
}
