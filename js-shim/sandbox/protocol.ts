// What crosses between the gate and a worker. Only plain data does.

/** The most that is allowed, and the gate's message for going past it. */
export type Limit = [most: number, message: string];

export interface Limits {
	nesting: Limit;
	callsWaiting: Limit;
	argumentsWaiting: Limit;
	result: Limit;
	consoleLines: Limit;
	consoleLine: Limit;
}

/** A vault file that a script imports. `imports` maps each specifier in its text to a module's path. */
export interface Module {
	path: string;
	source: string;
	imports: Record<string, string>;
}

export interface Job {
	mode: "script" | "expression";
	source: string;
	imports: Record<string, string>;
	modules: Module[];
	/** JSON of an object whose members become frozen globals. */
	globals: string;
	/** JSON of `Surface`. It rarely changes, so a worker that has it already is sent an empty string. */
	surface: string;
	/** A worker is reused only for jobs with the same key. */
	grantsKey: string;
	/** Where the result will be drawn. Inline, and inside a block's view, links and tags stay data. */
	display: "none" | "block" | "inline";
}

export interface Surface {
	/** A call names its method as `namespace.name`. */
	methods: { namespace: string; name: string; readsAhead: boolean; changesNothing: boolean }[];
	limits: Limits;
}

/** A batch is the JSON of `Call[]`. */
export type Call = [id: number, method: string, args: unknown[]];

export interface GateError {
	code: string;
	message: string;
	/** The permission that would have let the call through. */
	permission?: string;
}

/** Replies come as the JSON of `Reply[]`, beside a list of strings that went round the wasm. */
export interface Reply {
	id: number;
	value?: unknown;
	error?: GateError;
	/** Each takes the next of those strings, parsed if `json` is set, and puts it at this place inside `value`. */
	fills?: { at: (string | number)[]; json?: true }[];
	/** In place of `value`, which is then `{ [key]: { row: { name: count } } }`. */
	counts?: Counts;
}

/** A row is its own name, then a name and a count in turn. Names are given by index. */
export interface Counts {
	key: string;
	names: string[];
	rows: number[][];
}

export interface Failure {
	/** `runtime-error` for a syntax error or an uncaught throw, `validation-error` for a result that cannot be sent. */
	status: "runtime-error" | "validation-error";
	message: string;
	/** Such as `TypeError`. */
	name?: string;
	code?: string;
	permission?: string;
	/** From 1, in the script or else in `module`. */
	line?: number;
	module?: string;
}

export type Outcome = { status: "success"; json: string } | Failure;

export interface ConsoleLine {
	level: "log" | "info" | "warn" | "error" | "debug";
	text: string;
}

/** Hears from one run. Nothing is heard after `finished`, or after the lease is stopped. */
export interface RunListener {
	/** The job has reached a worker. Waiting for one is not run time. */
	started(): void;
	calls(batch: string): void;
	logged(lines: ConsoleLine[]): void;
	finished(outcome: Outcome): void;
}

export interface Lease {
	reply(json: string, parcels: string[]): void;
	/** Takes the job out of the queue, or terminates its worker. */
	stop(): void;
}

/** Which walls stand on this device. */
export interface Walls {
	/** Workers start from the sandboxed frame, rather than from the app's own window. */
	inFrame: boolean;
	/** The worker's origin is opaque and its content policy is in force, as probed without sending anything. */
	isolated: boolean;
	lockedDown: boolean;
	/** Node's names, such as `require`, that the worker had before it was cleaned. */
	nodeFound: string[];
	/** Powers that cleaning could not remove. */
	leftOver: string[];
}
