// What the tab offers while `data.json` cannot be read.
import { Notice, type SettingDefinitionRender } from "obsidian";
import type { Services } from "../../services.ts";
import { attempt } from "../../ui/controls.ts";
import { confirmed } from "../confirm.ts";
import { changing } from "./changes.ts";

async function reset(services: Services): Promise<void> {
	const { app, core, host } = services;
	const isWanted = await confirmed(app, {
		title: "Reset the settings?",
		text: "No folder will be hidden or read-only until you list it again. A copy of the old file is kept beside it.",
		action: "Reset",
		isDestructive: true,
	});
	if (!isWanted) return;
	await changing(services, async () => {
		const copy = await host.settingsFile.keepCopy();
		await core.command("resetSettings");
		new Notice(`The settings were reset.${copy ? ` The old file is at ${copy}.` : ""}`, 10_000);
	});
}

export function damageRow(services: Services, message: string): SettingDefinitionRender {
	return {
		name: "The settings cannot be read",
		desc: `${message} Mend the file, or reset it.`,
		render: (row) => {
			row.setClass("gatehouse-damage").addButton((button) =>
				button
					.setButtonText("Reset settings")
					.setDestructive()
					.onClick(() => attempt(() => reset(services))),
			);
		},
	};
}
