// The vault's `.js` files that the owner has listed, as commands and at start-up.
import { Component, Modal, Notice } from "obsidian";
import { messageOf } from "../core/errors.ts";
import type { Settings, VaultScript } from "../core/protocol.ts";
import type { ConsoleLine } from "../sandbox/protocol.ts";
import type { Services } from "../services.ts";
import { attempt } from "../ui/controls.ts";
import { failureText } from "../ui/failure.ts";
import { present } from "../ui/present.ts";
import { addUndoButton, drawConsoleLines, drawResult } from "../ui/result-view.ts";
import type { Observer } from "./execution.ts";
import type { Report } from "./runner.ts";

function addScriptCommand({ plugin }: Services, { id, name }: VaultScript, run: () => unknown): string {
	const commandId = `run-script-${id}`;
	plugin.addCommand({ id: commandId, name: `Run ${name}`, callback: () => attempt(run) });
	return commandId;
}

/** Without the core no script can run. Its hotkey then gives the reason, rather than do nothing. */
export function addFailingCommands(services: Services, reason: unknown): void {
	const explain = (): unknown => new Notice(messageOf(reason), 10_000);
	try {
		const { scripts } = JSON.parse(services.host.settingsFile.text ?? "") as Settings;
		for (const script of scripts) addScriptCommand(services, script, explain);
	} catch {
		// There is no list of scripts.
	}
}

export class VaultScripts {
	private commandIds: string[] = [];

	constructor(private readonly services: Services) {
		services.core.on("settings-changed", () => this.updateCommands());
	}

	updateCommands(): void {
		const { plugin, core } = this.services;
		for (const id of this.commandIds) plugin.removeCommand(id);
		const { scripts } = core.query("settings").settings;
		this.commandIds = scripts.map((script) => addScriptCommand(this.services, script, () => this.runByCommand(script)));
	}

	/** The list syncs, so a script runs at start-up only where the owner has said so on that device. */
	async runAtStartup(): Promise<void> {
		const { settings, preferences } = this.services.core.query("settings");
		for (const script of settings.scripts.filter(({ runOnStartup }) => runOnStartup)) {
			if (preferences.startupScripts.includes(script.path)) await this.run(script, false);
			else
				new Notice(`${script.name} did not run at start-up. Switch that on for this device in Gatehouse's settings.`);
		}
	}

	/** A failure gives a notice. */
	private async run(
		{ name, path }: VaultScript,
		mayAsk: boolean,
		observer: Observer = {},
	): Promise<Report | undefined> {
		const { core, runner } = this.services;
		const fail = (reason: string): undefined => void new Notice(`${name}: ${reason}`, 10_000);
		const source = await core.command("scriptSource", path).catch((error: unknown) => fail(messageOf(error)));
		if (source === undefined) return undefined;
		const attendance = { ...observer, mayAsk, mayClick: mayAsk, display: "block" } as const;
		const report = await runner.attend({ source, mode: "script", origin: "file", path }, attendance);
		const { ending } = report;
		if (ending.status === "success") return report;
		const place = ending.line === undefined ? "" : ` (${ending.module ?? path}, line ${ending.line})`;
		return fail(failureText(ending) + place);
	}

	private async runByCommand(script: VaultScript): Promise<void> {
		const { app, core } = this.services;
		const lines: ConsoleLine[] = [];
		const report = await this.run(script, true, { logged: (more) => lines.push(...more) });
		if (report?.ending.status !== "success") return;
		const output = await present(core, report.ending.json, report.mayBeRich);
		const isBlank = output.parts.every((part) => part.kind === "text" && part.text.trim() === "");
		if (isBlank && lines.length === 0) return void new Notice(`${script.name} has finished.`);

		const [modal, component, closed] = [new Modal(app).setTitle(script.name), new Component(), new AbortController()];
		component.load();
		modal.setCloseCallback(() => {
			closed.abort();
			component.unload();
		});
		const el = modal.contentEl.createDiv("gatehouse-block");
		drawConsoleLines(el.createDiv("gatehouse-console"), lines);
		const outputEl = el.createDiv("gatehouse-output");
		if (report.journal) addUndoButton(this.services, el.createDiv("gatehouse-footer"), report.journal);
		modal.open();
		await drawResult(this.services, output, outputEl, { sourcePath: script.path, component, signal: closed.signal });
	}
}
