// One run's `api` calls: checks them, sends them or has them read ahead, and turns replies into values and errors.
import type { Limit, Limits, Reply } from "../sandbox/protocol";
import { writeArguments } from "./arguments";
import { fromGate, overLimit, placed } from "./errors";
import { LineToGate } from "./line-to-gate";
import { ReadAhead } from "./read-ahead";
import { placeOf } from "./stack";

export interface Method {
	/** Such as `vault.read`. */
	id: string;
	readsAhead: boolean;
	changesNothing: boolean;
}

/** Capturing a stack costs more than the rest of a call. Later errors rely on the engine's async stack traces. */
const CALL_SITES_KEPT = 100;

function unwrap({ value, error }: Reply, callSite?: Error): unknown {
	if (error) throw placed(fromGate(error), placeOf(callSite));
	return value ?? null;
}

export class Calls {
	readonly line: LineToGate;
	readonly readAhead: ReadAhead;
	private count = 0;
	/** Shared, so that a loop that ignores its refusals does not fill the memory with them. */
	private readonly refusals = new Map<Limit, Promise<never>>();

	constructor(private readonly limits: Limits) {
		this.line = new LineToGate(limits);
		this.readAhead = new ReadAhead(this.line);
	}

	make(method: Method, args: unknown[]): Promise<unknown> {
		let json: string;
		try {
			json = writeArguments(method.id, args, this.limits);
		} catch (thrown) {
			return Promise.resolve().then(() => {
				throw thrown;
			});
		}
		const limit = this.line.limitPassedBy(json.length);
		if (limit) return this.refuse(limit);

		const callSite = ++this.count <= CALL_SITES_KEPT ? new Error() : undefined;
		const path = args.length === 1 && typeof args[0] === "string" ? args[0] : undefined;
		const replied = new Promise<Reply>((receive) => this.readAhead.request({ method, json, path, receive }));
		return replied.then((reply) => unwrap(reply, callSite));
	}

	private refuse(limit: Limit): Promise<never> {
		const refusal = this.refusals.get(limit) ?? Promise.reject(overLimit(limit));
		this.refusals.set(limit, refusal);
		return refusal;
	}
}
