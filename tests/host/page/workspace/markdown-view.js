// A note in a pane: the editor in "source" mode, the reading view in "preview" mode.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { markdown } from "@codemirror/lang-markdown";
import {
	codeFolding,
	defaultHighlightStyle,
	HighlightStyle,
	indentUnit,
	syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState, StateField } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { debounce } from "../helpers.js";
import { Rendering } from "../markdown/renderer.js";
import { Keymap } from "../platform.js";
import { Editor } from "./editor.js";
import { TextFileView } from "./view.js";

const AUTOSAVE_MS = 2000;
const PREVIEW_MS = 250;

export const editorInfoField = StateField.define({ create: () => null, update: (view) => view });
export const editorLivePreviewField = StateField.define({ create: () => true, update: (isLive) => isLive });

// CodeMirror's default colours cannot be read on a dark theme.
const highlightStyle = HighlightStyle.define(
	defaultHighlightStyle.specs.map((spec) => ({
		...spec,
		color: spec.color ? "var(--text-accent)" : "inherit",
		textDecoration: "none",
	})),
);
const pluginExtensions = new Compartment();
const BASICS = [
	history(),
	markdown(),
	codeFolding(),
	indentUnit.of("\t"),
	syntaxHighlighting(highlightStyle),
	keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
	EditorState.allowMultipleSelections.of(true),
	EditorView.lineWrapping,
	editorLivePreviewField,
];

export class MarkdownView extends TextFileView {
	#mode = "source";
	/** The note's text, unless the editor holds changes that are not saved. */
	#text = "";
	#isDirty = false;
	#isLoading = false;
	#editor = null;
	#rendering = null;
	requestSave = debounce(() => this.save(), AUTOSAVE_MS);
	#requestPreview = debounce(
		() => this.app.workspace.trigger("quick-preview", this.file, this.getViewData()),
		PREVIEW_MS,
		true,
	);

	onload() {
		const { vault, workspace } = this.app;
		this.registerEvent(vault.on("modify", (file) => file === this.file && this.#reload()));
		this.registerEvent(vault.on("delete", (file) => file === this.file && this.#leaveDeletedFile()));
		this.registerEvent(vault.on("rename", (file) => file === this.file && this.#followRename()));
		this.registerEvent(
			workspace.on("quick-preview", (file, text) => file === this.file && !this.#isDirty && this.setViewData(text)),
		);
		this.contentEl.on("click", "a.internal-link", (event, link) => {
			if (event.defaultPrevented) return;
			event.preventDefault();
			const linktext = link.dataset.href ?? link.getAttr("href");
			void workspace.openLinkText(linktext, this.file.path, Keymap.isModEvent(event));
		});
	}

	onunload() {
		void this.save();
		this.#editor?.cm.destroy();
	}

	getViewType() {
		return "markdown";
	}

	getMode() {
		return this.#mode;
	}

	/** The reading view has an editor too, out of sight. It is made on first use, to keep it out of timings. */
	get editor() {
		return (this.#editor ??= new Editor(new EditorView({ state: this.#createEditorState() })));
	}

	getState() {
		return { file: this.file?.path, mode: this.#mode, source: false };
	}

	async setState({ file: path = this.file?.path, mode = this.#mode }) {
		await this.save();
		const file = this.app.vault.getFileByPath(path);
		this.#text = file ? await this.app.vault.read(file) : "";
		this.file = file;
		this.#mode = mode;
		this.#editor?.cm.setState(this.#createEditorState());
		this.#drawAfresh();
	}

	setEphemeralState({ cursor }) {
		if (cursor) this.editor.setSelection(cursor.from, cursor.to);
	}

	getViewData() {
		return this.#isDirty ? this.editor.getValue() : this.#text;
	}

	setViewData(text) {
		if (text === this.getViewData()) return;
		this.#text = text;
		this.#isDirty = false;
		this.#isLoading = true;
		this.#editor?.setValue(text);
		this.#isLoading = false;
		void this.#rendering?.draw(text);
	}

	/** As in the app, an edited note loses its byte order mark and its CRLF endings. */
	async save() {
		this.requestSave.cancel();
		this.#requestPreview.cancel();
		if (!this.#isDirty) return;
		this.#text = this.getViewData();
		this.#isDirty = false;
		void this.#rendering?.draw(this.#text);
		await this.app.vault.modify(this.file, this.#text);
	}

	/** The host's own: takes up the editor extensions that plugins have registered. */
	updateOptions() {
		this.#editor?.cm.dispatch({ effects: pluginExtensions.reconfigure([...this.app.workspace.editorExtensions]) });
	}

	#createEditorState() {
		const extensions = [
			BASICS,
			editorInfoField.init(() => this),
			pluginExtensions.of([...this.app.workspace.editorExtensions]),
			EditorView.updateListener.of(({ docChanged }) => docChanged && !this.#isLoading && this.#onEdit()),
		];
		return EditorState.create({ doc: this.#text, extensions });
	}

	#onEdit() {
		this.#isDirty = true;
		this.requestSave();
		this.#requestPreview();
		this.app.workspace.trigger("editor-change", this.editor, this);
	}

	#drawAfresh() {
		this.removeChild(this.#rendering);
		this.#rendering = null;
		this.contentEl.empty();
		if (this.#mode === "source") {
			this.contentEl.createDiv("markdown-source-view mod-cm6 is-live-preview").append(this.editor.cm.dom);
			return;
		}
		const el = this.contentEl
			.createDiv("markdown-reading-view")
			.createDiv("markdown-preview-view markdown-rendered")
			.createDiv("markdown-preview-sizer markdown-preview-section");
		this.#rendering = this.addChild(new Rendering(this.app, el, this.file?.path ?? ""));
		void this.#rendering.draw(this.getViewData());
	}

	/** A change from outside wins over edits that are not saved. */
	async #reload() {
		const { file } = this;
		// The file may be gone again by the time it is read.
		const text = await this.app.vault.read(file).catch(() => null);
		if (text !== null && file === this.file && text !== this.#text) this.setViewData(text);
	}

	#followRename() {
		this.leaf.updateTitle();
		if (this.#rendering) this.#drawAfresh();
	}

	#leaveDeletedFile() {
		this.#isDirty = false;
		void this.leaf.setViewState({ type: "empty" });
	}
}
