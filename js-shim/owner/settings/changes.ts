// Every change that the owner makes to the settings goes through here.
import type { Core } from "../../core/core.ts";
import type { Preferences, Settings } from "../../core/protocol.ts";
import type { Services } from "../../services.ts";

const lastChange = new WeakMap<Core, Promise<unknown>>();

/** One at a time, and on the file as it is now: a sync may have changed it before Obsidian has said so. */
export function changing<Result>({ core, host }: Services, change: () => Promise<Result>): Promise<Result> {
	const carryOut = async (): Promise<Result> => {
		await host.settingsFile.read();
		core.query("configure", host.setup());
		return change().finally(() => core.trigger("settings-changed"));
	};
	const result = (lastChange.get(core) ?? Promise.resolve()).then(carryOut, carryOut);
	lastChange.set(core, result);
	return result;
}

export async function changeSettings(services: Services, change: (now: Settings) => Partial<Settings>): Promise<void> {
	const { core } = services;
	await changing(services, () => core.command("changeSettings", change(core.query("settings").settings)));
}

export function changePreferences({ core }: Services, change: (now: Preferences) => Partial<Preferences>): void {
	const { preferences } = core.query("settings");
	core.query("changePreferences", { ...preferences, ...change(preferences) });
	core.trigger("settings-changed");
}
