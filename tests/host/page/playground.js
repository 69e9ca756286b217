// What a newcomer sees around the workspace: a toolbar and a file list.
import { debounce } from "./helpers.js";
import { ButtonComponent } from "./ui/controls.js";
import { FuzzySuggestModal } from "./ui/suggest-modal.js";

const REMARK = "This is a stand-in for Obsidian. Changes stay in the browser, and a reload resets the notes.";

class CommandPalette extends FuzzySuggestModal {
	constructor(app) {
		super(app);
		this.setPlaceholder("Select a command...");
	}

	getItems() {
		return this.app.commands.listCommands();
	}

	getItemText({ name }) {
		return name;
	}

	onChooseItem({ id }) {
		this.app.commands.executeCommandById(id);
	}
}

function addToolbar(app) {
	const el = app.containerEl.createEl("header", { cls: "playground-toolbar", prepend: true });
	el.createEl("strong", { text: document.title });
	el.createSpan({ cls: "playground-remark", text: REMARK });
	const addButton = (text, action) => new ButtonComponent(el).setButtonText(text).onClick(action);
	addButton("Commands", () => new CommandPalette(app).open());
	for (const id of app.setting.tabs.keys()) {
		const text = app.setting.tabs.size > 1 ? `${app.plugins.manifests[id].name} settings` : "Settings";
		addButton(text, () => app.setting.openTabById(id));
	}
	addButton("Light / dark", () => {
		for (const theme of ["theme-light", "theme-dark"]) document.body.classList.toggle(theme);
		app.workspace.trigger("css-change");
	});
}

function addFileList({ vault, workspace }, openFile) {
	const listEl = workspace.containerEl.createEl("nav", { cls: "playground-files", prepend: true });
	const openFolders = new WeakSet();
	const filesFirst = (a, b) => Boolean(a.children) - Boolean(b.children) || a.name.localeCompare(b.name);

	function drawFolder(folder, el) {
		for (const entry of folder.children.toSorted(filesFirst)) {
			if (entry.children) {
				const isOpen = openFolders.has(entry);
				const attr = { "aria-expanded": isOpen };
				el.createEl("button", { cls: "nav-folder-title", text: entry.name, attr }).onClickEvent(() => {
					openFolders[isOpen ? "delete" : "add"](entry);
					draw();
				});
				if (isOpen) drawFolder(entry, el.createDiv("nav-folder-children"));
			} else {
				const text = entry.extension === "md" ? entry.basename : entry.name;
				const button = el.createEl("button", { cls: "nav-file-title", text });
				button.toggleClass("is-active", entry === workspace.getActiveFile());
				button.onClickEvent(() => openFile(entry));
			}
		}
	}

	function draw() {
		listEl.empty();
		drawFolder(vault.getRoot(), listEl);
	}

	const drawSoon = debounce(draw, 50);
	for (const change of ["create", "delete", "rename"]) vault.on(change, drawSoon);
	workspace.on("file-open", (file) => {
		for (let folder = file?.parent; folder; folder = folder.parent) openFolders.add(folder);
		draw();
	});
	draw();
}

export async function startPlayground(app, host) {
	const { vault, workspace } = app;
	let isOpening = false;

	/** Brings the editor and the reading view to one file, whichever of them got there first. */
	async function openFile(file) {
		if (!file || isOpening) return;
		isOpening = true;
		const shows = (mode) =>
			workspace
				.getLeavesOfType("markdown")
				.some(({ view }) => view.file === file && view.getMode() === mode && view.containerEl.isShown());
		try {
			if (!shows("source")) await host.edit(file.path);
			if (!shows("preview")) await host.show(file.path);
		} finally {
			isOpening = false;
		}
	}

	document.body.addClass("playground");
	addToolbar(app);
	addFileList(app, openFile);
	workspace.on("file-open", openFile);
	await openFile(vault.getFileByPath("Welcome.md") ?? vault.getMarkdownFiles()[0]);
}
