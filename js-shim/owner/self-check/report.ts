// The text of the self-check. It is meant for strangers, so it holds nothing of the owner's.
import { apiVersion, Platform } from "obsidian";
import { CodedError, messageOf } from "../../core/errors.ts";
import type { Services } from "../../services.ts";
import { CHECKS } from "./checks.ts";
import { Scratch } from "./scratch.ts";

const SYSTEMS = { isIosApp: "iOS", isAndroidApp: "Android", isMacOS: "macOS", isWin: "Windows", isLinux: "Linux" };

/** Cut where a path or a quoted name may begin, since neither has a sure end. */
function failed(error: unknown): string {
	const code = error instanceof CodedError ? ` (${error.code})` : "";
	return `FAILED${code} ${messageOf(error).replace(/\S*[\\/"][^]*/, "…")}`.trim();
}

function versions({ plugin }: Services): string[] {
	const system = Object.entries(SYSTEMS).find(([flag]) => Platform[flag as keyof typeof SYSTEMS])?.[1];
	return [
		`Gatehouse ${plugin.manifest.version}`,
		`Obsidian ${apiVersion}`,
		`${system ?? "Unknown system"}, ${Platform.isMobileApp ? "mobile" : "desktop"}`,
	];
}

async function walls({ runner }: Services): Promise<string[]> {
	const { inFrame, isolated, lockedDown, nodeFound, leftOver } = await runner.sandbox.walls();
	const stands = (isUp: boolean): string => (isUp ? "yes" : "NO");
	return [
		`Worker in a sandboxed frame: ${stands(inFrame)}`,
		`Cut off from the app and the network: ${stands(isolated)}`,
		`JavaScript locked down: ${stands(lockedDown)}`,
		`Node found in the worker: ${nodeFound.join(", ") || "none"}`,
		`Powers left after cleaning: ${leftOver.join(", ") || "none"}`,
	];
}

async function calls(services: Services): Promise<string[]> {
	await services.core.ready();
	const scratch = await Scratch.open(services);
	const lines: string[] = [];
	for (const [name, check] of Object.entries(CHECKS)) {
		lines.push(`${name}: ${await check(scratch).then((remark) => remark ?? "ok", failed)}`);
	}
	return [...lines, `Clean-up: ${await scratch.remove().then(() => "ok", failed)}`];
}

export async function selfCheckReport(services: Services): Promise<string> {
	const orFailure = (error: unknown): string[] => [failed(error)];
	const sections = [
		versions(services),
		["Sandbox", ...(await walls(services).catch(orFailure))],
		["Calls", ...(await calls(services).catch(orFailure))],
	];
	return sections.map((lines) => lines.join("\n")).join("\n\n");
}
