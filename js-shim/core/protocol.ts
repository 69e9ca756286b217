// What the plugin asks of the gate. `src/gate/owner.rs` is the other side.
import type { FailureStatus, Severity } from "../api/types.ts";
import type { Task } from "../output/parts.ts";
import type { GateError, Job, Surface } from "../sandbox/protocol.ts";

export type { FailureStatus, Severity };

export interface Setup {
	configFolder: string;
	symlinks: string[];
	settings: string | null;
}

export type Changes = Record<"placed" | "written" | "parsed" | "resolved", string[]>;

export interface Script {
	source: string;
	mode: Job["mode"];
	origin: "block" | "file" | { plugin: { id: string; name: string; options: string } };
	path: string;
}

export interface Consent {
	fingerprint: string;
	remember: boolean;
}

/** What the owner has just said about a script. */
export interface Answer {
	consent?: Consent;
	clicked?: boolean;
}

export interface Request extends Script, Answer {
	run: number;
}

export interface Asked {
	id: string;
	name: string;
	description: string;
	severity: Severity;
	reach: string | null;
}

export interface Admitted {
	state: "admitted";
	job: Pick<Job, "imports" | "modules" | "globals" | "grantsKey">;
	timeLimitMs: number | null;
	mayChange: boolean;
	mayBeRich: boolean;
}

export type Admission = { codeHash: string; permissions: string[] } & (
	| Admitted
	| { state: "needs-review"; asked: Asked[]; modules: number }
	| { state: "needs-click"; asked: Asked[]; crashed: boolean }
	| { state: "refused"; refusal: GateError & { status: FailureStatus; line: number | null } }
);

export interface Served {
	journal: string | null;
	whenOutdated: "run-again" | "offer" | "stay";
}

export interface DiffLine {
	kind: "same" | "added" | "removed" | "gap";
	text: string;
}

export interface Review {
	fingerprint: string;
	title: string;
	path: string;
	asked: Asked[];
	warnings: { severity: Severity; text: string }[];
	texts: { module: string | null; source: string; changes: DiffLine[] }[];
	waitsForRun: boolean;
}

export interface VaultScript {
	id: string;
	name: string;
	path: string;
	runOnStartup: boolean;
}

export interface Settings {
	hiddenFolders: string[];
	readOnlyFolders: string[];
	debugBlocksEnabled: boolean;
	executionTimeoutMs: number;
	scripts: VaultScript[];
}

export interface Preferences {
	autoAllow: boolean;
	noTimeLimit: boolean;
	startupScripts: string[];
}

export type Shelf = "approvals" | "values";

export interface StoredItem {
	id: string;
	group: string;
	title: string;
	detail: string;
	updatedAt: number;
	isOld: boolean;
}

/** What an import from Safe JS takes, each in words. */
export type Takings = Record<"values" | "approvals" | "scripts" | "problems", string[]>;

export interface BlockPlace {
	path: string;
	source: string;
	line: number | null;
}

export interface HistoryChange {
	kind: "created" | "changed" | "deleted" | "moved" | "created-folder" | "deleted-folder";
	path: string;
	to: string | null;
}

export type HistoryEntry = { name: string; time: number } & (
	{ error: GateError } | { error?: undefined; title: string; isUndone: boolean; changes: HistoryChange[] }
);

export type OnConflict = { choice: "ask" | "keep" } | { choice: "overwrite"; paths: string[] };

export type RegistrationKind = "permission" | "rule" | "function" | "global";

export interface Versions {
	pluginVersion: string;
	obsidianVersion: string;
}

interface Device {
	realPath: string;
	home: string;
	chosenFolder: string | undefined;
	isWindows: boolean;
	isLinux: boolean;
	token: string;
	nonce: string;
}

export interface Link {
	folder: string;
	/** The names of this vault's files in that folder start with it. */
	key: string;
	socket: string;
	token: string;
	addressFile: string;
	address: string;
	mostGreetingBytes: number;
	mostMessageBytes: number;
}

export interface Queries {
	describeLink(device: Device): Link;
	welcome(token: string, nonce: string, greeting: string): [handshake: object, welcome: object];
	checkProof(handshake: object, proof: string): null;
	configure(setup: Setup): null;
	changed(changes: Changes): null;
	followRename(from: string, to: string): string | null;
	outdated(): number[];
	forget(run: number): null;
	close(run: number): null;
	revoke(run: number): null;
	saveEnds(): null;
	shutDown(): null;
	blockAt(note: string, line: number): { language: string; source: string; line: number } | null;
	canvasLinks(canvas: string): string[];
	surface(): Surface;
	additions(): object | null;
	register(number: number, kind: RegistrationKind, definition: string): null;
	unregister(number: number): null;
	validatorIds(): string[];
	/** An empty list stands for `undefined`. */
	validate(id: string, value: unknown[]): unknown[];
	settings(): { settings: Settings; damage: GateError | null; preferences: Preferences };
	isMissing(folder: string): boolean;
	changePreferences(preferences: Preferences): null;
	stored(shelf: Shelf): { items: StoredItem[]; oldAfterDays: number };
	removeStored(shelf: Shelf, ids: string[] | null): null;
}

export interface Commands {
	answerLink(
		run: number,
		line: string,
		versions: Versions,
	): { outcome: { Ok?: { undoId?: string; undone?: boolean } } };
	admit(request: Request): Admission;
	serve(run: number): Served;
	review(request: Request): Review;
	scriptSource(path: string): string;
	tick(task: Task, done: boolean): string;
	freeze(block: BlockPlace, result: string, mayBeRich: boolean): null;
	declarePermission(block: BlockPlace, permission: string): null;
	changeSettings(changes: Partial<Settings>): null;
	resetSettings(): null;
	importSafeJs(settings: string | null, carryOut: boolean): Takings;
	history(most: number): { names: string[]; keptDays: number };
	historyFolders(): string[];
	lastRun(): string | null;
	historyEntry(name: string): HistoryEntry;
	historyDiff(name: string, change: number): DiffLine[] | null;
	undo(name: string, onConflict: OnConflict): { isDone: boolean; conflicts: string[] };
	removeHistoryEntry(name: string): null;
	removeExpiredHistory(): null;
}
