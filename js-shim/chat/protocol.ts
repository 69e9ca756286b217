// What the sidebar asks of the chat. `src/chat/client/` is the other side.
import type { DiffLine } from "../core/protocol.ts";
import type { Output } from "../output/parts.ts";
import type { GateError } from "../sandbox/protocol.ts";
import type { ServerChoice } from "./wire.ts";

export type Mode = "read-only" | "ask-before-write" | "workspace-write" | "full-access";
export type Risk = "read" | "plan" | "write" | "delegate" | "network" | "run" | "dangerous" | "unknown";
export type Progress = "running" | "done" | "failed" | "blocked" | "stopped";

export interface ChatSettings extends ServerChoice {
	proModel: string;
	flashModel: string;
	contextKilobytes: number;
}

export interface Session {
	id: string;
	title: string;
	/** Null for the vault. */
	folder: string | null;
	isRunning: boolean;
	isWaiting: boolean;
	updatedAt: number;
}

export interface Choice {
	provider: string;
	model: string;
	reasoningEffort?: string;
}

export interface Model extends Choice {
	name: string;
	efforts: [id: string, name: string][];
}

export interface Details {
	input: string;
	diff: DiffLine[];
	remark: string | null;
}

export interface Question {
	id: string;
	question: string;
	detail: string;
	options: [label: string, description: string][];
	isMultiple: boolean;
}

export interface Waiting {
	id: string;
	session: Session;
	isHere: boolean;
	asked: { kind: "approval"; tool: string; reason: string } | { kind: "questions"; questions: Question[] };
	risk: Risk | null;
	/** An approval is not, until its preview is known. */
	isReady: boolean;
}

export type Reply = "allow" | "reject" | { answers: { id: string; selected: string[]; custom?: string }[] };

export interface Undoable {
	journal: string;
	changes: number;
	isUndone: boolean;
}

export interface Open {
	session: Session;
	isCurrent: boolean;
	problem: string | null;
	/** Null for a preset that is none of ours. */
	mode: Mode | null;
	model: Choice;
	isOrchestrated: boolean;
	isGuarded: boolean | null;
	hasMore: boolean;
	queue: { id: string; text: string; steers: boolean }[];
	undoable: Record<number, Undoable>;
}

export interface Overview {
	status: { state: "connecting" | "ready" } | { state: "retrying" | "failed"; message: string };
	needsKey: boolean;
	models: Model[];
	open: Open | null;
	requests: Waiting[];
	chips: { id: string; label: string; remark: string | null }[];
	hasChores: boolean;
	/** Only when it is not what was typed last. */
	draft: string | null;
}

export interface Prose {
	kind: "reply" | "reasoning";
	isGrowing: boolean;
	redraw: { from: number; pieces: Output[]; whole: Output | null };
}

export interface Tool {
	kind: "tool";
	tool: string;
	summary: string;
	note: string | null;
	risk: Risk;
	progress: Progress;
	workers: { label: string; phase: string; progress: Progress; activity: string }[];
}

export interface End {
	kind: "end";
	turn: number;
	ending: { kind: "completed" | "cut" | "failed"; message?: string };
}

export type Item = { kind: "user"; text: string; attachments: string[] } | Prose | Tool | End;

export interface ChangedItems {
	removed: string[];
	changed: [id: string, next: string | null, item: Item][];
}

export interface Insertion {
	path: string;
	note: string;
	cursor: number | null;
	reply: string;
}

declare module "../core/protocol.ts" {
	interface Queries {
		"chat.settings"(): ChatSettings;
		"chat.changeSetting"(key: keyof ChatSettings, typed: string): null;
		"chat.draft"(): string;
		"chat.type"(text: string): null;
		"chat.connecting"(): null;
		/** Gives the milliseconds until the next try. */
		"chat.lost"(error: GateError): number | null;
		"chat.hear"(frame: string): "words" | "news" | "chores" | "broken";
		"chat.overview"(): Overview;
		"chat.changes"(): [changes: ChangedItems, hasMore: boolean];
		"chat.sessions"(): Session[];
		"chat.folders"(): string[];
		"chat.textOf"(item: string): string;
		"chat.detailsOf"(item: string): [details: Details, output: string] | null;
		"chat.previewOf"(request: string): (Details & { target: string | null }) | null;
		"chat.lookAt"(desk: { path: string | undefined; selection: string }): null;
		"chat.mayDrop"(bytes: number): null;
		"chat.attachDropped"(name: string, base64: string): null;
		"chat.detach"(chip: string): null;
		"chat.insertion"(insertion: Insertion): { added: string; code: string | null };
	}

	interface Commands {
		"chat.connected"(vault: string): null;
		"chat.doChores"(): null;
		"chat.open"(session: string): null;
		"chat.create"(folder: string | null): null;
		"chat.rename"(session: string, title: string): null;
		"chat.archive"(session: string): null;
		"chat.pageBack"(): null;
		"chat.findUndoable"(): null;
		"chat.setMode"(mode: Mode): null;
		"chat.setModel"(choice: Choice): null;
		"chat.setEffort"(effort: string): null;
		"chat.setOrchestrated"(isOn: boolean): null;
		"chat.setKey"(key: string): null;
		"chat.attach"(path: string): null;
		"chat.send"(text: string, steers: boolean): null;
		"chat.stop"(): null;
		"chat.takeBack"(message: string): null;
		"chat.answer"(request: string, reply: Reply): null;
	}
}
