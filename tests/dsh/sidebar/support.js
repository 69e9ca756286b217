// The sidebar, as a person uses it.
import assert from "node:assert/strict";
import { eventually } from "../../browser/support.js";
import { withChatApp } from "../harness/app.js";
import { blocksOf } from "../harness/model.js";

/** DSH can take this long to start on a busy machine. */
const PATIENCE_MS = 60_000;

export * from "../harness/steps.js";
/** The same step, asking to go beyond the mode. */
export const asking = ({ tool, args }, sandbox_permissions = "workspace-write") => ({
	tool,
	args: { ...args, sandbox_permissions, justification: "As you asked" },
});

/** The options for an app whose owner has pasted this address. */
export const attachedTo = (address) => ({
	localStorage: { "gatehouse:chat-settings": JSON.stringify({ version: 1, data: { address } }) },
});

export const shows = (locator, expected) =>
	eventually(async () =>
		(expected instanceof RegExp ? assert.match : assert.equal)(await locator.innerText(), expected),
	);

export const showAll = (locator, expected) =>
	eventually(async () => assert.deepEqual(await locator.allTextContents(), expected));

export class Sidebar {
	constructor(app, model) {
		Object.assign(this, { app, model });
		app.page.setDefaultTimeout(PATIENCE_MS);
		this.panel = app.page.locator(".gatehouse-chat");
		this.input = this.panel.getByLabel("Message", { exact: true });
		this.title = this.panel.getByLabel("Name of this chat");
		this.approval = this.panel.getByRole("group", { name: "Approval" });
		for (const name of ["banners", "error", "user", "reply", "tool", "end", "scroller", "queue"]) {
			this[name] = this.panel.locator(`.gatehouse-chat-${name}`);
		}
		this.chips = this.panel.locator(".gatehouse-chat-composer .gatehouse-chat-chip");
	}

	async open() {
		await this.app.command("gatehouse:open-chat");
		await this.ready();
	}

	async ready() {
		const list = this.panel.locator(".gatehouse-chat-list.is-ready");
		await list.waitFor({ state: "attached" }).catch(async () => assert.fail(await this.panel.innerText()));
	}

	click(name, within = this.panel) {
		return this.app.click(name, within);
	}

	select(label) {
		return this.panel.getByLabel(label, { exact: true });
	}

	async choose(label, option) {
		await this.select(label).selectOption({ label: option });
		if (option === "Full Access") await this.app.click("Give full access");
	}

	/** Chooses from one of the app's lists, once it is open. */
	async pick(text) {
		await this.app.page.locator(".prompt-input").fill(text);
		await this.app.page.keyboard.press("Enter");
	}

	async startNew() {
		await this.click("New chat");
		await showAll(this.user, []);
		await this.ready();
	}

	/** Sends a message, to which the model will answer with `steps`. */
	async send(text, steps = [], key = "Enter") {
		this.model.plan(text, steps);
		await this.input.fill(text);
		await this.input.press(key);
		await eventually(async () => assert.equal(await this.input.inputValue(), "", await this.error.textContent()));
	}

	/** A whole turn. `meanwhile` answers what it asks. Gives the model's requests. */
	async say(text, steps, meanwhile) {
		const [turns, requests] = [await this.end.count(), this.model.requests.length];
		await this.send(text, steps);
		await meanwhile?.();
		await this.end.nth(turns).waitFor({ state: "attached" });
		await this.panel.getByRole("button", { name: "Send", exact: true }).waitFor();
		return this.model.requests.slice(requests).filter(({ tools }) => tools?.length);
	}
}

/** The blocks of the last message that holds exactly this text. */
export function blocksSentWith(request, text) {
	return request.messages.map(blocksOf).findLast((blocks) => blocks.some((block) => block.text === text));
}

/** Takes the options of `withChatApp`, and opens the sidebar. */
export function withSidebar(options, body) {
	return withChatApp(options, async (app, world) => {
		const chat = new Sidebar(app, world.model);
		await chat.open();
		await body(chat, app, world);
	});
}
