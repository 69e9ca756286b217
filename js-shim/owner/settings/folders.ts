// The lists of hidden and read-only folders. A name is added or removed whole, never edited in place,
// so a half-typed one cannot lift a rule.
import { type App, Notice, type SettingDefinitionList, SuggestModal, TFolder } from "obsidian";
import type { Services } from "../../services.ts";
import { attempt } from "../../ui/controls.ts";
import { confirmed } from "../confirm.ts";
import { changeSettings } from "./changes.ts";

const WORDS = {
	hiddenFolders: {
		heading: "Hidden folders",
		add: "Hide a folder",
		empty: "None. A hidden folder does not exist for any script or agent, whatever it was allowed.",
		lift: "Stop hiding",
		consequence: "Scripts and agents that may read the vault will see",
	},
	readOnlyFolders: {
		heading: "Read-only folders",
		add: "Make a folder read-only",
		empty: "None. No script or agent can change a read-only folder, whatever it was allowed.",
		lift: "Allow changes",
		consequence: "Scripts and agents that may write to the vault will be able to change",
	},
};

type Rule = keyof typeof WORDS;

class FolderPicker extends SuggestModal<string> {
	private readonly folders: string[];

	constructor(
		app: App,
		private readonly choose: (folder: string) => void,
	) {
		super(app);
		this.folders = app.vault
			.getAllFolders(false)
			.map(({ path }) => path)
			.sort();
		this.setPlaceholder("Type a folder's name");
		this.emptyStateText = "Type the path of a folder.";
	}

	getSuggestions(query: string): string[] {
		const typed = query.trim().replace(/^\/+|\/+$/g, "");
		const matches = this.folders.filter((folder) => folder.toLowerCase().includes(typed.toLowerCase()));
		const exact = matches.filter((folder) => folder.length === typed.length);
		// Last comes the name as typed, for a folder that is yet to be made or synced.
		return [...new Set([...exact, ...matches, ...(typed && exact.length === 0 ? [typed] : [])])];
	}

	renderSuggestion(folder: string, el: HTMLElement): void {
		el.setText(folder);
		if (!this.folders.includes(folder)) el.createSpan({ cls: "gatehouse-muted", text: " (does not exist yet)" });
	}

	onChooseSuggestion(folder: string): void {
		this.choose(folder);
	}
}

async function lift(services: Services, rule: Rule, folder: string): Promise<void> {
	const { lift: action, consequence } = WORDS[rule];
	const question = { title: `${action}?`, text: `${consequence} ${folder}.`, action, isDestructive: true };
	if (!(await confirmed(services.app, question))) return;
	await changeSettings(services, (now) => ({ [rule]: now[rule].filter((other) => other !== folder) }));
}

export function folderList(services: Services, rule: Rule, folders: string[]): SettingDefinitionList<never> {
	const add = (folder: string): void =>
		attempt(() => changeSettings(services, (now) => ({ [rule]: [...now[rule], folder] })));
	return {
		type: "list",
		heading: WORDS[rule].heading,
		cls: "gatehouse-setting-list",
		emptyState: WORDS[rule].empty,
		addItem: { name: WORDS[rule].add, action: () => new FolderPicker(services.app, add).open() },
		onDelete: (index) => attempt(() => lift(services, rule, folders[index] ?? "")),
		items: folders.map((folder) => ({
			name: folder,
			render: (row) => {
				if (services.core.query("isMissing", folder)) row.setErrorMessage("This folder does not exist in the vault.");
			},
		})),
	};
}

/** A rename made outside Obsidian arrives as a deletion, which no rule can follow. */
export function warnOfVanishedFolders({ app, plugin, core }: Services): void {
	const warn = (path: string): void => {
		const { hiddenFolders, readOnlyFolders } = core.query("settings").settings;
		if (![...hiddenFolders, ...readOnlyFolders].includes(path)) return;
		new Notice(
			`The protected folder ${path} is gone. If it was renamed, list its new name in Gatehouse's settings.`,
			0,
		);
	};
	plugin.registerEvent(
		app.vault.on("delete", (entry) => entry instanceof TFolder && core.isStarted && warn(entry.path)),
	);
}
