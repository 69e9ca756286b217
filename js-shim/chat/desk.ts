// The note that the owner is working in, which stays the same while they type in the sidebar.
import { type App, MarkdownView } from "obsidian";
import { confirmed } from "../owner/confirm.ts";
import type { Services } from "../services.ts";

/** Clicking into the sidebar ends a selection in the reading view. */
const readingSelections = new WeakMap<MarkdownView, { path: string | undefined; text: string }>();

function noteView({ workspace }: App): MarkdownView | undefined {
	const view = workspace.getMostRecentLeaf()?.view;
	return view instanceof MarkdownView && view.file === workspace.getActiveFile() ? view : undefined;
}

function selectionIn(view: MarkdownView): string {
	if (view.getMode() === "source") return view.editor.getSelection();
	const [selection, path] = [view.containerEl.win.getSelection(), view.file?.path];
	if (selection?.rangeCount && view.containerEl.contains(selection.anchorNode)) {
		const range = selection.getRangeAt(0);
		// An embed shows the text of another note, which may be hidden.
		const embeds = Array.from(view.containerEl.querySelectorAll(".internal-embed, [class*='block-language-']"));
		const isOwn = view.containerEl.contains(selection.focusNode) && !embeds.some((el) => range.intersectsNode(el));
		readingSelections.set(view, { path, text: isOwn ? selection.toString() : "" });
	}
	const kept = readingSelections.get(view);
	return kept && kept.path === path ? kept.text : "";
}

export function describeDesk(app: App): { path: string | undefined; selection: string } {
	const view = noteView(app);
	return { path: app.workspace.getActiveFile()?.path, selection: view ? selectionIn(view) : "" };
}

/** After the selection in the editor, or else at the end. Nothing is replaced. */
export async function insertIntoNote({ app, core }: Services, reply: string): Promise<void> {
	const view = noteView(app);
	const file = view?.file;
	if (!view || !file) throw new Error("Open a note first, and put the cursor where the text should go.");
	const isEditing = view.getMode() === "source";
	const cursor = isEditing ? view.editor.posToOffset(view.editor.getCursor("to")) : null;
	const { added, code } = core.query("chat.insertion", { path: file.path, note: view.getViewData(), cursor, reply });
	if (code) {
		const warning = `${file.basename} would gain ${code}, which another plugin could run with the app's full rights.`;
		if (!(await confirmed(app, { title: "Insert code?", text: warning, action: "Insert", isDestructive: true })))
			return;
	}
	if (view.file !== file) throw new Error("The note was closed meanwhile, so nothing was inserted.");
	if (isEditing) view.editor.replaceRange(added, view.editor.getCursor("to"));
	else await app.vault.append(file, added);
}
