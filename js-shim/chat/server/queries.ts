// The other side is `src/chat/launch/`.
import type { GateError } from "../../sandbox/protocol.ts";

type Variables = Record<string, string | undefined>;

export interface Computer {
	home: string;
	isWindows: boolean;
	isLinux: boolean;
	env: Variables;
	shellOutput: string;
}

export interface Command {
	program: string;
	args: string[];
	env: Variables;
}

export interface Plan {
	folder: string;
	guardFile: string;
	lifelineFile: string;
	overlayFile: string;
	overlay: string;
	command: Command;
}

export interface Address {
	origin: string;
	signInUrl: string | null;
	isOurs: boolean;
}

export interface Reply {
	status: number;
	cookies: string[];
	text: string;
}

export type Outcome = { came: Reply } | { failed: string };

declare module "../../core/protocol.ts" {
	interface Queries {
		"launch.loginShell"(computer: Computer): Command | null;
		"launch.typedFolder"(computer: Computer, typed: string): string;
		"launch.search"(computer: Computer, setting: string): { paths: string[]; ifNone: GateError };
		"launch.plan"(computer: Computer, program: string, vault: string): Plan;
		"launch.printed"(printed: string): Address | null;
		"launch.failedStart"(program: string, what: string, printed: string): GateError;
		"launch.pasted"(text: string): Address;
		"launch.cookie"(address: Address, answer: Outcome | null): string | null;
		"launch.refusal"(address: Address, hasCookie: boolean, answer: Outcome): GateError;
	}
}
