export class Events {
	#refs = new Map();

	on(name, callback, context) {
		const ref = { events: this, name, callback, context };
		this.#refs.set(name, [...(this.#refs.get(name) ?? []), ref]);
		return ref;
	}

	off(name, callback) {
		for (const ref of this.#refs.get(name) ?? []) if (ref.callback === callback) this.offref(ref);
	}

	offref(ref) {
		const others = (this.#refs.get(ref.name) ?? []).filter((other) => other !== ref);
		this.#refs.set(ref.name, others);
	}

	trigger(name, ...args) {
		for (const ref of this.#refs.get(name) ?? []) this.tryTrigger(ref, args);
	}

	tryTrigger({ callback, context }, args) {
		try {
			callback.apply(context, args);
		} catch (error) {
			reportError(error);
		}
	}
}
