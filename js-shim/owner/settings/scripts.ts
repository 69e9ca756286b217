// The list of vault scripts, and the dialog that adds or edits one.
import { Modal, Setting, type SettingDefinitionList } from "obsidian";
import { messageOf } from "../../core/errors.ts";
import type { Preferences, VaultScript } from "../../core/protocol.ts";
import type { Services } from "../../services.ts";
import { addButton, attempt } from "../../ui/controls.ts";
import { changePreferences, changeSettings } from "./changes.ts";

const NEW_SCRIPT: VaultScript = { id: "", name: "", path: "", runOnStartup: false };

const startsHere = (script: VaultScript, { startupScripts }: Preferences): boolean =>
	script.runOnStartup && startupScripts.includes(script.path);

/** Takes one path off this device's start-up list, and puts another on. */
function replaceAtStartup(services: Services, old: string, paths: string[]): void {
	changePreferences(services, ({ startupScripts }) => ({
		startupScripts: [...new Set([...startupScripts.filter((path) => path !== old), ...paths])],
	}));
}

async function save(services: Services, old: VaultScript, edited: VaultScript, isToStartHere: boolean): Promise<void> {
	if (edited.path.trim() === "") throw new Error("Enter the path of a .js file.");
	let place = 0;
	await changeSettings(services, ({ scripts }) => {
		const found = scripts.findIndex(({ id }) => id === old.id);
		place = found < 0 ? scripts.length : found;
		return { scripts: [...scripts.slice(0, place), edited, ...scripts.slice(place + 1)] };
	});
	// The gate has tidied the path.
	const saved = services.core.query("settings").settings.scripts[place];
	replaceAtStartup(services, old.path, saved && isToStartHere ? [saved.path] : []);
}

async function remove(services: Services, script: VaultScript | undefined): Promise<void> {
	if (!script) return;
	await changeSettings(services, ({ scripts }) => ({ scripts: scripts.filter(({ id }) => id !== script.id) }));
	replaceAtStartup(services, script.path, []);
}

function edit(services: Services, old: VaultScript, startedHere: boolean): void {
	const modal = new Modal(services.app).setTitle(old === NEW_SCRIPT ? "Add a vault script" : "Edit a vault script");
	const { contentEl, modalEl } = modal;
	const edited = { ...old };
	let isToStartHere = startedHere;
	const addField = (key: "path" | "name", name: string, desc: string): Setting =>
		new Setting(contentEl)
			.setName(name)
			.setDesc(desc)
			.addText((text) => {
				text.inputEl.setAttr("aria-label", name);
				text.setValue(old[key]).onChange((value) => (edited[key] = value));
			});
	const pathRow = addField("path", "File", "The path of a .js file in the vault.");
	addField("name", "Name", "For its command. The file's name if left empty.");
	new Setting(contentEl)
		.setName("Run at start-up")
		.setDesc("Switch this on for each device. Run the script once by hand, to approve it.")
		.addToggle((toggle) => toggle.setValue(startedHere).onChange((isOn) => (isToStartHere = isOn)));

	const submit = async (): Promise<void> => {
		// Left alone, the switch must not stop the script on other devices.
		edited.runOnStartup = isToStartHere === startedHere ? old.runOnStartup : isToStartHere;
		try {
			await save(services, old, edited, isToStartHere);
			modal.close();
		} catch (error) {
			pathRow.setErrorMessage(messageOf(error));
		}
	};
	const buttons = modalEl.createDiv("modal-button-container");
	addButton(buttons, "Cancel", () => modal.close());
	addButton(buttons, "Save", submit, "mod-cta");
	modal.open();
}

function describe(script: VaultScript, preferences: Preferences): string {
	if (!script.runOnStartup) return script.path;
	return `${script.path} · runs at start-up${startsHere(script, preferences) ? "" : ", but not on this device"}`;
}

export function scriptList(
	services: Services,
	scripts: VaultScript[],
	preferences: Preferences,
): SettingDefinitionList<never> {
	return {
		type: "list",
		heading: "Vault scripts",
		cls: "gatehouse-setting-list",
		emptyState: "None. Each .js file that you add here gets a command, and can run at start-up.",
		addItem: { name: "Add a vault script", action: () => edit(services, NEW_SCRIPT, false) },
		onDelete: (index) => attempt(() => remove(services, scripts[index])),
		items: scripts.map((script) => ({
			name: script.name,
			desc: describe(script, preferences),
			render: (row) => {
				if (services.core.query("isMissing", script.path))
					row.setErrorMessage("This file does not exist in the vault.");
				row.addButton((button) =>
					button.setButtonText("Edit").onClick(() => edit(services, script, startsHere(script, preferences))),
				);
			},
		})),
	};
}
