import { prepareFuzzySearch } from "obsidian-test-mocks/obsidian";
import { Modal } from "./modal.js";

export class SuggestModal extends Modal {
	limit = 100;
	emptyStateText = "No results found.";
	#suggestions = [];
	#selected = 0;

	constructor(app) {
		super(app);
		this.modalEl.className = "prompt";
		this.modalEl.empty();
		this.inputEl = this.modalEl
			.createDiv("prompt-input-container")
			.createEl("input", { cls: "prompt-input", type: "text" });
		this.resultContainerEl = this.modalEl.createDiv("prompt-results");
		this.inputEl.addEventListener("input", () => this.#suggest());
		this.scope.register([], "ArrowDown", () => this.#select(this.#selected + 1));
		this.scope.register([], "ArrowUp", () => this.#select(this.#selected - 1));
		this.scope.register(null, "Enter", (event) => {
			this.selectActiveSuggestion(event);
			return false;
		});
	}

	onOpen() {
		this.inputEl.focus();
		return this.#suggest();
	}

	setPlaceholder(text) {
		this.inputEl.placeholder = text;
	}

	setInstructions(instructions) {
		const el = this.modalEl.createDiv("prompt-instructions");
		for (const { command, purpose } of instructions) {
			el.createDiv({ cls: "prompt-instruction", text: `${command} ${purpose}`.trim() });
		}
	}

	onNoSuggestion() {
		this.resultContainerEl.createDiv({ cls: "suggestion-empty", text: this.emptyStateText });
	}

	/** The modal closes first, so `onClose` alone cannot tell a choice from a dismissal. */
	selectSuggestion(value, event) {
		this.close();
		this.onChooseSuggestion(value, event);
	}

	selectActiveSuggestion(event) {
		if (this.#suggestions.length > 0) this.selectSuggestion(this.#suggestions[this.#selected], event);
	}

	async #suggest() {
		this.#suggestions = (await this.getSuggestions(this.inputEl.value)).slice(0, this.limit);
		this.resultContainerEl.empty();
		for (const value of this.#suggestions) {
			const el = this.resultContainerEl.createDiv("suggestion-item");
			el.addEventListener("click", (event) => this.selectSuggestion(value, event));
			this.renderSuggestion(value, el);
		}
		if (this.#suggestions.length > 0) this.#select(0);
		else this.onNoSuggestion();
	}

	#select(index) {
		const items = this.resultContainerEl.findAll(".suggestion-item");
		this.#selected = (index + items.length) % items.length;
		items.forEach((el, at) => el.toggleClass("is-selected", at === this.#selected));
		items[this.#selected]?.scrollIntoView({ block: "nearest" });
		return false;
	}
}

export class FuzzySuggestModal extends SuggestModal {
	getSuggestions(query) {
		const search = prepareFuzzySearch(query);
		return this.getItems()
			.map((item) => ({ item, match: search(this.getItemText(item)) }))
			.filter(({ match }) => match);
	}

	renderSuggestion({ item }, el) {
		el.setText(this.getItemText(item));
	}

	onChooseSuggestion({ item }, event) {
		this.onChooseItem(item, event);
	}
}
