// A script's questions. Each dialog names the script, so that none can pass for Obsidian's own.
import { type App, Modal, prepareFuzzySearch } from "obsidian";
import { addButton } from "./controls.ts";

export interface Question {
	asker: string;
	message: string;
	expected:
		| { kind: "text"; value: string; placeholder: string }
		| { kind: "confirmation" }
		| { kind: "choice"; choices: string[] };
}

type Answer = string | boolean | number | null;

const MOST_CHOICES_SHOWN = 100;

function addInput(el: HTMLElement, label: string, placeholder: string, onEnter: () => void): HTMLInputElement {
	const input = el.createEl("input", { type: "text", placeholder, attr: { "aria-label": label } });
	input.addEventListener("keydown", (event) => {
		if (event.key !== "Enter" || event.isComposing) return;
		event.preventDefault();
		onEnter();
	});
	return input;
}

function drawChoices(el: HTMLElement, choices: string[], answer: (index: number) => void): HTMLInputElement {
	let shown: number[] = [];
	let selected = 0;
	const input = addInput(
		el,
		"Filter the choices",
		"Type to filter",
		() => shown.length > 0 && answer(shown[selected] ?? 0),
	);
	const list = el.createDiv({ cls: "gatehouse-choices", attr: { role: "listbox" } });
	const select = (position: number): void => {
		selected = (position + shown.length) % shown.length;
		list.findAll(".suggestion-item").forEach((item, at) => item.toggleClass("is-selected", at === selected));
		list.children[selected]?.scrollIntoView({ block: "nearest" });
	};
	const filter = (): void => {
		const search = prepareFuzzySearch(input.value);
		shown = [];
		for (const [index, choice] of choices.entries()) {
			if ((input.value === "" || search(choice)) && shown.push(index) === MOST_CHOICES_SHOWN) break;
		}
		list.empty();
		for (const index of shown) {
			const item = list.createDiv({ cls: "suggestion-item", text: choices[index], attr: { role: "option" } });
			item.addEventListener("click", () => answer(index));
		}
		if (shown.length === 0) list.createDiv({ cls: "gatehouse-muted", text: "Nothing matches." });
		else select(0);
	};
	input.addEventListener("input", filter);
	input.addEventListener("keydown", ({ key }) => {
		if (key === "ArrowDown" || key === "ArrowUp") select(selected + (key === "ArrowDown" ? 1 : -1));
	});
	filter();
	return input;
}

export function ask(app: App, question: Question, signal: AbortSignal, stopScript: () => void): Promise<Answer> {
	const { asker, message, expected } = question;
	return new Promise((resolve) => {
		if (signal.aborted) return resolve(null);
		const modal = new Modal(app).setTitle(`${asker} asks`);
		const close = (): void => modal.close();
		const answer = (value: Answer): void => {
			resolve(value);
			close();
		};
		const { contentEl, modalEl } = modal;
		modalEl.addClass("gatehouse-question");
		contentEl.createEl("p", { text: message });

		const buttons = modalEl.createDiv("modal-button-container");
		addButton(buttons, expected.kind === "confirmation" ? "No" : "Cancel", close);
		let input: HTMLInputElement | undefined;
		if (expected.kind === "text") {
			const submit = (): void => answer(input?.value ?? "");
			input = addInput(contentEl, message, expected.placeholder, submit);
			input.value = expected.value;
			addButton(buttons, "OK", submit, "mod-cta");
		} else if (expected.kind === "choice") {
			input = drawChoices(contentEl, expected.choices, answer);
		} else {
			addButton(buttons, "Yes", () => answer(true), "mod-cta");
		}
		// A script could otherwise ask again for ever.
		addButton(buttons, "Stop the script", stopScript, "gatehouse-stop");

		signal.addEventListener("abort", close);
		modal.setCloseCallback(() => {
			signal.removeEventListener("abort", close);
			resolve(null);
		});
		modal.open();
		input?.focus();
		input?.select();
	});
}
