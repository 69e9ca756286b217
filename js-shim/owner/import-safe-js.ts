// Shows what Safe JS has stored, and takes it over once the owner agrees.
import { Notice } from "obsidian";
import type { Takings } from "../core/protocol.ts";
import type { Services } from "../services.ts";
import { counted } from "../ui/controls.ts";
import { drawPaged } from "../ui/paged.ts";
import { confirmed } from "./confirm.ts";
import { changing } from "./settings/changes.ts";

const KINDS = [
	["scripts", "vault script"],
	["approvals", "approval"],
	["values", "stored value"],
] as const;

const NOTHING_NEW = "Safe JS has nothing on this device that Gatehouse lacks.";

const kindsIn = (takings: Takings): { label: string; lines: string[] }[] =>
	KINDS.map(([kind, noun]) => ({ label: counted(takings[kind].length, noun), lines: takings[kind] })).filter(
		({ lines }) => lines.length > 0,
	);

function drawTakings(el: HTMLElement, takings: Takings): void {
	for (const text of takings.problems) el.createDiv({ cls: "gatehouse-warning is-high", text });
	for (const { label, lines } of kindsIn(takings)) {
		el.createDiv({ cls: "gatehouse-label", text: label });
		drawPaged(el.createDiv(), lines, 10, (list, text) => list.createDiv({ cls: "gatehouse-muted", text }));
	}
}

export async function importFromSafeJs(services: Services): Promise<void> {
	const { app, core } = services;
	const path = `${app.vault.configDir}/plugins/safe-js/data.json`;
	const theirSettings = (await app.vault.adapter.exists(path)) ? await app.vault.adapter.read(path) : null;
	const offered = await core.command("importSafeJs", theirSettings, false);
	if (kindsIn(offered).length === 0) return void new Notice(offered.problems.join(" ") || NOTHING_NEW, 10_000);

	const isWanted = await confirmed(app, {
		title: "Import from Safe JS?",
		text: "Gatehouse will copy the following. It keeps what it already has, and changes nothing in Safe JS.",
		action: "Import",
		drawDetails: (el) => drawTakings(el, offered),
	});
	if (!isWanted) return;
	const taken = await changing(services, () => core.command("importSafeJs", theirSettings, true));
	const labels = kindsIn(taken).map(({ label }) => label);
	new Notice(labels.length > 0 ? `Imported ${labels.join(", ")}.` : NOTHING_NEW);
}
