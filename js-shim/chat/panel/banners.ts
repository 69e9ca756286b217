// What stands between the owner and a chat, each with what to do about it.
import { openSettings } from "../../host/undeclared.ts";
import { describeWait } from "../announcer.ts";
import type { Chat } from "../chat.ts";
import type { Overview, Waiting } from "../protocol.ts";
import { addAction, region } from "./parts.ts";

const UNGUARDED =
	"This DSH lacks Gatehouse's guard. Its tools can read hidden folders and other plugins' keys, and its edits cannot be undone. " +
	'Install the bundle in it, or empty the setting "DSH address".';

function addBanner(parent: HTMLElement, text: string, cls = ""): HTMLElement {
	const banner = parent.createDiv(`gatehouse-chat-banner ${cls}`);
	banner.createDiv({ text });
	return banner;
}

export function banners(chat: Chat, parent: HTMLElement): { draw(overview: Overview): void } {
	const all = parent.createDiv({ cls: "gatehouse-chat-banners", attr: { role: "status" } });
	const { app, plugin } = chat.services;

	const status = region<Overview["status"]>(all.createDiv(), (el, shown) => {
		if (shown.state === "connecting") addBanner(el, "Connecting to DSH…");
		if (!("message" in shown)) return;
		const banner = addBanner(
			el,
			shown.state === "retrying" ? `${shown.message} Trying again…` : shown.message,
			"is-warning",
		);
		addAction(chat, banner, "Try now", () => chat.connection.restart());
		addAction(chat, banner, "Settings", () => openSettings(app, plugin.manifest.id));
	});
	const key = region<boolean>(all.createDiv(), (el, isNeeded) => {
		if (!isNeeded) return;
		const form = addBanner(el, "DSH needs a DeepSeek API key. It keeps the key itself, outside the vault.").createEl(
			"form",
		);
		const input = form.createEl("input", { type: "password", attr: { "aria-label": "API key" } });
		form.createEl("button", { text: "Save" });
		form.addEventListener("submit", (event) => {
			event.preventDefault();
			chat.act(() => chat.run("chat.setKey", input.value));
		});
	});
	const warning = region<string | null>(all.createDiv(), (el, text) => text && addBanner(el, text, "is-warning"));
	const elsewhere = region<Waiting[]>(all.createDiv(), (el, requests) => {
		for (const request of requests) {
			addAction(chat, addBanner(el, describeWait(request)), "Show", () => chat.run("chat.open", request.session.id));
		}
	});

	return {
		draw(overview) {
			const { open, requests } = overview;
			status(overview.status);
			key(overview.needsKey);
			warning(open?.problem ?? (open?.isGuarded === false ? UNGUARDED : null));
			elsewhere(requests.filter(({ isHere }) => !isHere));
		},
	};
}
