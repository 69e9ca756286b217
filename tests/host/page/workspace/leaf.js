import { Events } from "../events.js";
import { EmptyView } from "./view.js";

export const createId = () => crypto.randomUUID().replaceAll("-", "").slice(0, 16);

export class WorkspaceLeaf extends Events {
	id = createId();
	pinned = false;
	isDeferred = false;
	parent = null;
	containerEl = createDiv("workspace-leaf");
	tabHeaderEl = createDiv("workspace-tab-header");
	#titleEl = this.tabHeaderEl.createSpan();

	constructor(app) {
		super();
		this.app = app;
		for (const el of [this.containerEl, this.tabHeaderEl]) {
			el.addEventListener("pointerdown", () => app.workspace.setActiveLeaf(this));
		}
		this.tabHeaderEl
			.createDiv({ cls: "clickable-icon", text: "×", attr: { "aria-label": "Close tab" } })
			.addEventListener("click", () => this.detach());
		this.#mount(new EmptyView(this));
		this.updateTitle();
	}

	getRoot() {
		return this.parent.parent;
	}

	getDisplayText() {
		return this.view.getDisplayText();
	}

	getViewState() {
		const { view, pinned } = this;
		return {
			type: view.getViewType(),
			state: view.getState(),
			title: view.getDisplayText(),
			...(pinned && { pinned }),
		};
	}

	async setViewState({ type, state = {}, active, pinned = this.pinned }, ephemeralState) {
		const { workspace } = this.app;
		this.pinned = pinned;
		if (type !== this.view.getViewType()) {
			this.#unmount();
			this.#mount(workspace.viewCreators.get(type)?.(this) ?? new EmptyView(this));
			await this.view.onOpen();
		}
		await this.view.setState(state, { history: false });
		if (ephemeralState) this.view.setEphemeralState(ephemeralState);
		this.updateTitle();
		if (active) workspace.setActiveLeaf(this);
		workspace.noticeActiveFile();
		workspace.trigger("layout-change");
	}

	openFile(file, { state, eState, active = true } = {}) {
		return this.setViewState({ type: "markdown", state: { ...state, file: file.path }, active }, eState);
	}

	setPinned(pinned) {
		this.pinned = pinned;
	}

	async loadIfDeferred() {}

	detach() {
		if (!this.parent) return;
		this.#unmount();
		this.app.workspace.removeLeaf(this);
	}

	updateTitle() {
		this.#titleEl.setText(this.getDisplayText());
	}

	#mount(view) {
		this.view = view;
		view.containerEl.dataset.type = view.getViewType();
		this.containerEl.replaceChildren(view.containerEl);
		view.load();
	}

	#unmount() {
		this.view.containerEl.remove();
		this.view.unload();
		void this.view.onClose();
	}
}
