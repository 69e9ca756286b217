/** The post-processors that plugins have registered. As in the app, a code-block processor is one of them. */
export class Processors {
	hasSectionInfo = true;
	#entries = [];
	#languages = new Set();

	/** Gives a function that takes the processor out again. */
	add(processor, sortOrder = 0) {
		const entry = { processor, sortOrder };
		this.#entries = [...this.#entries, entry].sort((a, b) => a.sortOrder - b.sortOrder);
		return () => (this.#entries = this.#entries.filter((other) => other !== entry));
	}

	addCodeBlock(language, handler, sortOrder) {
		if (this.#languages.has(language)) {
			throw new Error(`Code block postprocessor for language ${language} is already registered`);
		}
		this.#languages.add(language);
		const selector = `pre > code.language-${CSS.escape(language)}`;
		const draw = async (code, context) => {
			const el = createDiv(`block-language-${language}`);
			code.parentElement.replaceWith(el);
			await handler(code.textContent.replace(/\n$/, ""), el, context);
		};
		const processor = (el, context) => Promise.all(el.findAll(selector).map((code) => draw(code, context)));
		const remove = this.add(processor, sortOrder);
		return () => {
			this.#languages.delete(language);
			remove();
		};
	}

	run(el, context) {
		return Promise.all(this.#entries.map(async ({ processor }) => processor(el, context)));
	}
}
