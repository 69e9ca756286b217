// The open chat's permission mode, model, effort and way of working.
import { confirmed } from "../../owner/confirm.ts";
import type { Chat } from "../chat.ts";
import type { Choice, Mode, Overview } from "../protocol.ts";
import { region } from "./parts.ts";

type Options = [value: string, label: string][];

const MODES: [Mode, string][] = [
	["read-only", "Read Only"],
	["ask-before-write", "Ask Before Write"],
	["workspace-write", "Workspace Write"],
	["full-access", "Full Access"],
];
const WAYS: Options = [
	["direct", "Direct"],
	["orchestrated", "Orchestrated"],
];
const FULL_ACCESS = {
	title: "Give this chat full access?",
	text:
		"It can then change any file on this computer and run any command, without asking. A command can read other " +
		"plugins' keys, and cannot be undone. While a folder is hidden or read-only, commands still ask.",
	action: "Give full access",
	isDestructive: true,
};

const keyOf = ({ provider, model }: Choice): string => JSON.stringify({ provider, model });

/** Shows what holds in DSH, so a choice that fails goes back. */
class Dropdown {
	private readonly el: HTMLSelectElement;
	private readonly drawOptions: (options: Options) => void;
	private isChoosing = false;

	constructor(chat: Chat, parent: HTMLElement, label: string, choose: (value: string) => Promise<void>) {
		const el = (this.el = parent.createEl("select", { cls: "dropdown", attr: { "aria-label": label } }));
		this.drawOptions = region<Options>(el, (_, options) => {
			for (const [value, text] of options) el.createEl("option", { value, text });
		});
		el.addEventListener("change", () => {
			this.isChoosing = true;
			chat.act(() =>
				choose(el.value)
					.finally(() => (this.isChoosing = false))
					.finally(() => chat.refresh()),
			);
		});
	}

	draw(options: Options, value: string, isEnabled: boolean, other = value): void {
		if (this.isChoosing) return;
		this.drawOptions(options.some(([known]) => known === value) ? options : [[value, other], ...options]);
		this.el.value = value;
		this.el.disabled = !isEnabled;
		this.el.toggle(options.length > 0);
	}
}

export class Choices {
	private readonly el: HTMLElement;
	private readonly dropdowns: Record<"mode" | "way" | "model" | "effort", Dropdown>;

	constructor(chat: Chat, parent: HTMLElement) {
		const el = (this.el = parent.createDiv("gatehouse-chat-choices"));
		this.dropdowns = {
			mode: new Dropdown(chat, el, "Permission mode", async (mode) => {
				if (mode === "full-access" && !(await confirmed(chat.services.app, FULL_ACCESS))) return;
				await chat.run("chat.setMode", mode as Mode);
			}),
			way: new Dropdown(chat, el, "Way of working", (way) => chat.run("chat.setOrchestrated", way !== "direct")),
			model: new Dropdown(chat, el, "Model", (key) => chat.run("chat.setModel", JSON.parse(key) as Choice)),
			effort: new Dropdown(chat, el, "Reasoning effort", (effort) => chat.run("chat.setEffort", effort)),
		};
	}

	draw({ open, models }: Overview): void {
		this.el.toggle(open !== null);
		if (!open) return;
		const { mode, way, model, effort } = this.dropdowns;
		const { isCurrent, isOrchestrated } = open;
		const key = keyOf(open.model);
		const efforts = models.find((known) => keyOf(known) === key)?.efforts ?? [];
		mode.draw(MODES, open.mode ?? "", isCurrent, isCurrent ? "Set in DSH" : "…");
		way.draw(WAYS, isOrchestrated ? "orchestrated" : "direct", isCurrent);
		model.draw(
			models.map((known) => [keyOf(known), known.name]),
			key,
			isCurrent && !isOrchestrated,
			open.model.model,
		);
		effort.draw(
			efforts.map(([id, name]) => [id, `Effort: ${name}`]),
			open.model.reasoningEffort ?? "",
			isCurrent,
		);
	}
}
