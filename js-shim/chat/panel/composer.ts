// Where the owner types: the queue, the chips, the draft and its buttons.
import { messageOf } from "../../core/errors.ts";
import type { Chat } from "../chat.ts";
import { pickFile } from "../pickers.ts";
import type { Open, Overview } from "../protocol.ts";
import { addAction, addIcon, region } from "./parts.ts";

/** What a key reports while an input method has it, also just after `compositionend` on some systems. */
const IME_KEY = "Process";

export class Composer {
	private readonly input: HTMLTextAreaElement;
	private readonly errorEl: HTMLElement;
	private readonly buttons: Record<"stop" | "steer" | "send", HTMLButtonElement>;
	private readonly drawQueue: (queue: Open["queue"]) => void;
	private readonly drawChips: (chips: Overview["chips"]) => void;
	private isSending = false;
	private isRunning = false;

	constructor(
		private readonly chat: Chat,
		parent: HTMLElement,
	) {
		const { core } = chat.services;
		this.drawQueue = region(parent.createDiv("gatehouse-chat-queue"), (el, queue) => {
			for (const { id, text, steers } of queue) {
				const row = el.createDiv();
				row.createSpan({ cls: "gatehouse-muted", text: steers ? "Steering" : "Queued" });
				row.createSpan({ cls: "gatehouse-chat-line", text });
				addIcon(chat, row, "undo-2", "Take back", () => chat.run("chat.takeBack", id));
			}
		});
		this.errorEl = parent.createDiv({ cls: "gatehouse-chat-error", attr: { role: "alert" } });
		const box = parent.createDiv("gatehouse-chat-composer");
		this.drawChips = region(box.createDiv("gatehouse-chat-chips"), (el, chips) => {
			for (const { id, label, remark } of chips) {
				const chip = el.createDiv("gatehouse-chat-chip");
				chip.createSpan({ cls: "gatehouse-chat-line", text: label });
				if (remark) chip.createSpan({ cls: "gatehouse-chat-chip-remark", text: remark });
				addIcon(chat, chip, "x", `Remove ${label}`, () => {
					core.query("chat.detach", id);
					chat.refresh();
					this.focus();
				});
			}
		});
		const attr = { "aria-label": "Message", placeholder: "Ask about your notes. @ attaches a file.", rows: 2 };
		this.input = box.createEl("textarea", { attr });
		this.input.addEventListener("input", (event) => this.typed(event));
		this.input.addEventListener("keydown", (event) => this.pressed(event));
		this.input.addEventListener("focus", () => chat.act(() => chat.lookAtDesk(), "quietly"));

		const row = box.createDiv("gatehouse-chat-buttons");
		addIcon(chat, row, "paperclip", "Attach a file", () => pickFile(chat));
		this.buttons = {
			stop: addAction(chat, row, "Stop", () => chat.run("chat.stop")),
			steer: addAction(chat, row, "Steer", () => this.send(true)),
			send: addAction(chat, row, "Send", () => this.send(false)),
		};
		this.buttons.send.addClass("mod-cta");
		try {
			this.input.value = core.query("chat.draft");
		} catch (error) {
			this.showError(messageOf(error));
		}
	}

	focus(): void {
		this.input.focus();
	}

	showError(message: string): void {
		this.errorEl.setText(message);
	}

	draw({ open, chips, draft }: Overview): void {
		if (draft !== null) this.input.value = draft;
		this.drawQueue(open?.queue ?? []);
		this.drawChips(chips);
		this.isRunning = Boolean(open?.isCurrent && open.session.isRunning);
		this.buttons.stop.toggle(this.isRunning);
		this.buttons.steer.toggle(this.isRunning);
		const label = this.isRunning ? "Queue" : "Send";
		if (this.buttons.send.textContent !== label) this.buttons.send.setText(label);
	}

	private save(): void {
		this.chat.act(() => this.chat.services.core.query("chat.type", this.input.value), "quietly");
	}

	private typed({ data, isComposing }: InputEvent): void {
		this.save();
		const { value, selectionStart: end } = this.input;
		if (data !== "@" || isComposing || /[\w.]/.test(value.charAt(end - 2))) return;
		pickFile(this.chat, () => {
			if (this.input.value.charAt(end - 1) === "@") this.input.setRangeText("", end - 1, end);
			this.save();
		});
	}

	private pressed(event: KeyboardEvent): void {
		if (event.isComposing || event.key === IME_KEY) return;
		if (event.key === "Enter" && !event.shiftKey) this.chat.act(() => this.send(event.altKey));
		else if (event.key === "Escape" && this.isRunning) this.chat.act(() => this.chat.run("chat.stop"));
		else return;
		event.preventDefault();
	}

	private async send(steers: boolean): Promise<void> {
		const text = this.input.value;
		if (this.isSending || text.trim() === "") return;
		this.isSending = true;
		try {
			this.chat.lookAtDesk();
			this.chat.panel.transcript.follow();
			this.focus();
			await this.chat.untilConnected();
			await this.chat.run("chat.send", text, steers && this.isRunning);
		} finally {
			this.isSending = false;
		}
	}
}
