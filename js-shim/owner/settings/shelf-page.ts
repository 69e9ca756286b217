// A page that lists approvals or stored values, to search and remove them.
import { SearchComponent, type SettingDefinitionPage, SettingPage } from "obsidian";
import { messageOf } from "../../core/errors.ts";
import type { Shelf, StoredItem } from "../../core/protocol.ts";
import type { Services } from "../../services.ts";
import { addButton, counted } from "../../ui/controls.ts";
import { drawPaged } from "../../ui/paged.ts";
import { confirmed } from "../confirm.ts";
import { timeText } from "../time.ts";

const WORDS = {
	approvals: {
		name: "Approvals",
		desc: "The scripts that you have allowed on this device.",
		noun: "approval",
		verb: "Revoke",
		consequence: "Each script will need your approval again.",
	},
	values: {
		name: "Stored values",
		desc: "What scripts have saved on this device.",
		noun: "stored value",
		verb: "Remove",
		consequence: "This cannot be undone.",
	},
};

const GROUPS_AT_ONCE = 25;
const ITEMS_AT_ONCE = 20;

function grouped(items: StoredItem[]): [string, StoredItem[]][] {
	const groups = new Map<string, StoredItem[]>(items.map(({ group }) => [group, []]));
	for (const item of items) groups.get(item.group)?.push(item);
	return [...groups];
}

class ShelfPage extends SettingPage {
	private query = "";

	constructor(
		private readonly services: Services,
		private readonly shelf: Shelf,
	) {
		super();
		this.title = WORDS[shelf].name;
	}

	display(): void {
		const { noun, verb } = WORDS[this.shelf];
		this.containerEl.empty();
		const el = this.containerEl.createDiv("gatehouse-shelf");
		const addRemoveAll = (parent: HTMLElement): unknown =>
			addButton(parent, `${verb} all`, () => this.remove(null, `all ${noun}s`));
		let listing;
		try {
			listing = this.services.core.query("stored", this.shelf);
		} catch (error) {
			el.createDiv({ cls: "gatehouse-warning is-critical", text: messageOf(error) });
			return void addRemoveAll(el);
		}
		const { items, oldAfterDays } = listing;
		if (items.length === 0) return void el.createDiv({ cls: "gatehouse-nothing", text: `No ${noun}s on this device.` });

		const [tools, found] = [el.createDiv("gatehouse-tools"), el.createDiv()];
		const search = new SearchComponent(tools).setPlaceholder("Search").setValue(this.query);
		search.onChange((query) => {
			this.query = query;
			this.drawMatches(found, items);
		});
		const old = items.filter(({ isOld }) => isOld);
		addButton(tools, `${verb} those over ${oldAfterDays} days old`, () => this.removeSome(old)).disabled = !old.length;
		addRemoveAll(tools);
		this.drawMatches(found, items);
	}

	private drawMatches(el: HTMLElement, items: StoredItem[]): void {
		const { verb } = WORDS[this.shelf];
		const query = this.query.trim().toLowerCase();
		const matches = items.filter(({ group, title, detail }) =>
			`${group} ${title} ${detail}`.toLowerCase().includes(query),
		);
		el.empty();
		if (matches.length === 0) el.createDiv({ cls: "gatehouse-nothing", text: "Nothing matches." });
		drawPaged(el, grouped(matches), GROUPS_AT_ONCE, (list, [name, members]) => {
			const group = list.createDiv("gatehouse-panel");
			const head = group.createDiv("gatehouse-row");
			head.createDiv({ cls: "gatehouse-row-text gatehouse-panel-title", text: name });
			if (members.length > 1) addButton(head, `${verb} these ${members.length}`, () => this.removeSome(members));
			drawPaged(group, members, ITEMS_AT_ONCE, (rows, item) => this.drawItem(rows, item));
		});
	}

	private drawItem(parent: HTMLElement, item: StoredItem): void {
		const row = parent.createDiv("gatehouse-row gatehouse-shelf-item");
		const text = row.createDiv("gatehouse-row-text");
		text.createEl("code", { text: item.title });
		text.createDiv({
			cls: "gatehouse-muted",
			text: [item.detail, timeText(item.updatedAt)].filter(Boolean).join(" · "),
		});
		addButton(row, WORDS[this.shelf].verb, () => this.removeSome([item]));
	}

	private removeSome(items: StoredItem[]): Promise<void> {
		const ids = items.map(({ id }) => id);
		return this.remove(ids, counted(ids.length, WORDS[this.shelf].noun));
	}

	private async remove(ids: string[] | null, what: string): Promise<void> {
		const { app, core } = this.services;
		const { verb, consequence } = WORDS[this.shelf];
		const question = { title: `${verb} ${what}?`, text: consequence, action: verb, isDestructive: true };
		if (!(await confirmed(app, question))) return;
		try {
			core.query("removeStored", this.shelf, ids);
		} finally {
			this.display();
			core.trigger("settings-changed");
		}
	}
}

export function shelfPage(services: Services, shelf: Shelf): SettingDefinitionPage<never> {
	const { name, desc } = WORDS[shelf];
	return { type: "page", name, desc, page: () => new ShelfPage(services, shelf) };
}
