// The tree above the leaves: a split holds groups of tabs, and a group shows one leaf at a time.
import { createId } from "./leaf.js";

class Tabs {
	id = createId();
	children = [];
	current = null;

	constructor(parent) {
		this.parent = parent;
		this.containerEl = parent.containerEl.createDiv("workspace-tabs");
		this.headerEl = this.containerEl.createDiv("workspace-tab-header-container");
	}

	add(leaf) {
		leaf.parent = this;
		this.children.push(leaf);
		this.headerEl.append(leaf.tabHeaderEl);
		this.containerEl.append(leaf.containerEl);
		this.select(this.current ?? leaf);
		return leaf;
	}

	remove(leaf) {
		leaf.parent = null;
		leaf.tabHeaderEl.remove();
		leaf.containerEl.remove();
		this.children.remove(leaf);
		if (this.current === leaf) this.select(this.children.at(-1));
		if (this.children.length > 0) return;
		this.containerEl.remove();
		this.parent.children.remove(this);
	}

	select(current) {
		this.current = current;
		for (const leaf of this.children) {
			leaf.containerEl.toggle(leaf === current);
			leaf.tabHeaderEl.toggleClass("is-active", leaf === current);
		}
	}

	serialize() {
		const children = this.children.map((leaf) => ({ id: leaf.id, type: "leaf", state: leaf.getViewState() }));
		return { id: this.id, type: "tabs", children, currentTab: this.children.indexOf(this.current) };
	}
}

export class Split {
	id = createId();
	children = [];

	constructor(parentEl, cls, direction) {
		this.containerEl = parentEl.createDiv(`workspace-split ${cls}`);
		this.direction = direction;
	}

	get leaves() {
		return this.children.flatMap((tabs) => tabs.children);
	}

	addTabs() {
		this.children.push(new Tabs(this));
		return this.children.at(-1);
	}

	serialize() {
		const { id, direction } = this;
		return { id, type: "split", children: this.children.map((tabs) => tabs.serialize()), direction };
	}
}
