// The messages on a worker's port.
import type { ConsoleLine, Job, Outcome, Walls } from "./protocol";

/** Only a worker started under this name tests its content policy, since the test leaves an error in the console. */
export const PROBE_NAME = "Gatehouse probe";

export type SourceKind = "script" | "module";

export type WorkerWalls = Omit<Walls, "inFrame">;

/** `sentAt` is the time up to which the worker now knows of every change to the vault. */
export type ToWorker =
	| { type: "temporal"; source: string }
	| { type: "scan"; source: string; kind: SourceKind }
	| { type: "run"; job: Job }
	/** The first parcels of the next replies. */
	| { type: "parcels"; parcels: string[]; wantsReceipt: boolean }
	| { type: "replies"; json: string; parcels: string[]; sentAt: number }
	| { type: "vault-changed" }
	| { type: "caught-up"; ticket: number; sentAt: number };

export type FromWorker =
	| { type: "ready"; walls: WorkerWalls; hasTemporal: boolean }
	| { type: "scanned"; specifiers: string[] }
	| { type: "started" }
	| { type: "calls"; batch: string }
	| { type: "parcels-taken" }
	| { type: "logged"; line: ConsoleLine }
	/** `ticket` repeats the one in the run's last `caught-up`, or is 0, so only one request can be under way. */
	| { type: "catch-up"; ticket: number }
	| { type: "finished"; outcome: Outcome }
	| { type: "idle" };
