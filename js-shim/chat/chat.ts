// The chat once it has been used. It outlives its view, so that an answer goes on and a request is not missed.
import { Component } from "obsidian";
import { CodedError, messageOf } from "../core/errors.ts";
import type { Commands } from "../core/protocol.ts";
import type { Services } from "../services.ts";
import { attempt } from "../ui/controls.ts";
import { Announcer } from "./announcer.ts";
import { Connection } from "./connection.ts";
import { describeDesk } from "./desk.ts";
import { Panel } from "./panel/panel.ts";
import type { Overview } from "./protocol.ts";

/** Words are drawn this often, however fast they come. */
const DRAWING_MS = 32;
const DESK_MS = 150;

type Command = Extract<keyof Commands, `chat.${string}`>;

export class Chat extends Component {
	readonly connection: Connection;
	readonly panel: Panel;
	overview: Overview | undefined;
	isLoaded = true;
	private readonly announcer: Announcer;
	private readonly waitingForConnection: (() => void)[] = [];
	private hasNews = false;
	private isHistoryStale = false;
	private drawingTimer: number | undefined;
	private deskTimer: number | undefined;

	/** The core must have started. */
	constructor(
		readonly services: Services,
		readonly reveal: () => Promise<void>,
	) {
		super();
		this.connection = new Connection(services);
		this.panel = new Panel(this);
		this.announcer = this.addChild(new Announcer(this));
	}

	onload(): void {
		const { app, core } = this.services;
		this.connection.on("words", () => this.drawSoon());
		this.connection.on("news", () => this.refreshSoon());
		this.connection.on("chores", () => this.doChores());
		// The draft may have changed, and must be on the page before the next key is pressed.
		this.connection.on("calling", () => this.refresh());
		this.registerEvent(core.on("history-changed", () => this.noteHistory()));
		this.registerEvent(core.on("settings-changed", () => this.refreshSoon()));
		this.registerEvent(core.on("crashed", () => queueMicrotask(() => this.forgetAll())));

		const lookSoon = (): void => {
			this.deskTimer ??= window.setTimeout(() => this.lookAtDesk(), DESK_MS);
		};
		this.registerEvent(app.workspace.on("file-open", lookSoon));
		this.registerEvent(app.vault.on("rename", lookSoon));
		this.registerEvent(app.vault.on("modify", lookSoon));
		this.registerDomEvent(activeDocument, "selectionchange", lookSoon);
		this.act(() => {
			this.lookAtDesk();
			this.connection.restart();
		});
	}

	onunload(): void {
		this.isLoaded = false;
		window.clearTimeout(this.drawingTimer);
		window.clearTimeout(this.deskTimer);
		this.panel.transcript.clear();
		void this.connection.stop();
	}

	/** For what the owner has asked for. A failure shows above the draft. */
	act(work: () => unknown, manner?: "quietly"): void {
		if (!manner) this.panel.composer.showError("");
		attempt(work, (error) => {
			const isShownAsStatus = error instanceof CodedError && error.code === "network-failed";
			if (!manner || !isShownAsStatus) this.panel.composer.showError(messageOf(error));
		});
	}

	async run<Name extends Command>(name: Name, ...args: Parameters<Commands[Name]>): Promise<void> {
		try {
			await this.services.core.command(name, ...args);
		} finally {
			this.refresh();
			if (this.overview?.hasChores) this.doChores();
		}
	}

	/** What the owner asks for while DSH starts waits for it, and then succeeds or fails as it would have. */
	untilConnected(): Promise<void> {
		return new Promise((resolve) => {
			this.waitingForConnection.push(resolve);
			this.refresh();
		});
	}

	lookAtDesk(): void {
		window.clearTimeout(this.deskTimer);
		this.deskTimer = undefined;
		this.services.core.query("chat.lookAt", describeDesk(this.services.app));
		this.refresh();
	}

	refresh(): void {
		if (!this.isLoaded) return;
		this.hasNews = false;
		if (this.isHistoryStale && this.panel.el.isShown()) {
			this.isHistoryStale = false;
			this.act(() => this.run("chat.findUndoable"), "quietly");
		}
		this.overview = this.services.core.query("chat.overview");
		this.panel.draw(this.overview);
		const { requests, status, open } = this.overview;
		this.announcer.announce(requests);
		const isOpening = status.state === "ready" && !open?.isCurrent && !open?.problem;
		if (status.state !== "connecting" && !isOpening) for (const go of this.waitingForConnection.splice(0)) go();
	}

	/** The next core knows nothing of what is on the page. It waits for a click, or the same frame could trap it for ever. */
	private forgetAll(): void {
		if (!this.isLoaded) return;
		this.panel.transcript.clear();
		this.connection.fail(new CodedError("host-failed", "Gatehouse's core has been restarted. DSH still has the chat."));
	}

	private doChores(): void {
		if (this.isLoaded) this.act(() => this.run("chat.doChores"), "quietly");
	}

	/** Journals are read only for a panel in sight, and once for a burst of changes. */
	private noteHistory(): void {
		this.isHistoryStale = true;
		this.refreshSoon();
	}

	private refreshSoon(): void {
		this.hasNews = true;
		this.drawSoon();
	}

	private drawSoon(): void {
		this.drawingTimer ??= window.setTimeout(() => {
			this.drawingTimer = undefined;
			this.act(() => (this.hasNews ? this.refresh() : this.panel.transcript.catchUp()), "quietly");
		}, DRAWING_MS);
	}
}
