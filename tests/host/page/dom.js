// Obsidian's additions to the DOM and to built-in objects, with the ones that the mocks only pretend to have.
import { setup } from "obsidian-test-mocks/setup";

setup();

// The mock throws when nothing matches; the one on Element gives null, as the app does.
delete HTMLElement.prototype.find;

HTMLElement.prototype.onNodeInserted = function (listener, once) {
	// A CSS animation starts whenever its element enters the document or stops being `display: none`.
	const onStart = (event) => {
		if (event.target !== this || event.animationName !== "node-inserted") return;
		if (once) stop();
		listener();
	};
	const stop = () => this.removeEventListener("animationstart", onStart);
	this.addClass("node-insert-event");
	this.addEventListener("animationstart", onStart);
	return stop;
};

const delegations = new WeakMap();

HTMLElement.prototype.on = function (type, selector, listener, options) {
	const delegate = (event) => {
		const target = event.target.closest(selector);
		if (this.contains(target)) listener.call(this, event, target);
	};
	delegations.set(this, [...(delegations.get(this) ?? []), { type, selector, listener, delegate }]);
	this.addEventListener(type, delegate, options);
};

HTMLElement.prototype.off = function (type, selector, listener, options) {
	for (const known of delegations.get(this) ?? []) {
		if (known.selector === selector && known.listener === listener) {
			this.removeEventListener(type, known.delegate, options);
		}
	}
};
