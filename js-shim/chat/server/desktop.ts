import { Platform } from "obsidian";
import { type Modules, nodeModule } from "../../host/node.ts";
import { needsDesktop } from "./errors.ts";
import type { Computer } from "./queries.ts";

export function desktopModule<Name extends keyof Modules>(name: Name): Modules[Name] {
	const module = nodeModule(name);
	if (!module) throw needsDesktop();
	return module;
}

export const describeComputer = (): Computer => ({
	home: desktopModule("os").homedir(),
	isWindows: Platform.isWin,
	isLinux: Platform.isLinux,
	env: { ...desktopModule("process").env },
	shellOutput: "",
});
