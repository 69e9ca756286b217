// Carries one run's calls to the gate in batches, and hands each reply to whoever waits for it.
import type { Limit, Limits, Reply } from "../sandbox/protocol";
import { afterThisTurn, inNextTask, post } from "./platform";
import { complete } from "./replies";

const MOST_CALLS_IN_BATCH = 512;
const MOST_CHARACTERS_IN_BATCH = 4_000_000;
/** A script that keeps calling without waiting would otherwise send a message for each call. */
const MOST_BATCHES_IN_TASK = 8;

export type Receive = (reply: Reply) => void;

export class LineToGate {
	private readonly waiting = new Map<number, { receive: Receive; size: number }>();
	private charactersWaiting = 0;
	private lastId = 0;
	private batch: string[] = [];
	private batchCharacters = 0;
	private batchesInTask = 0;
	private isFlushDue = false;
	private readonly earlyParcels: string[] = [];

	constructor(private readonly limits: Limits) {}

	/** The limit that one more call, with arguments of this length, would pass. */
	limitPassedBy(size: number): Limit | undefined {
		const { callsWaiting, argumentsWaiting } = this.limits;
		if (this.waiting.size >= callsWaiting[0]) return callsWaiting;
		return this.charactersWaiting + size > argumentsWaiting[0] ? argumentsWaiting : undefined;
	}

	send(method: string, argumentsJson: string, receive: Receive): void {
		const id = ++this.lastId;
		const size = argumentsJson.length;
		this.waiting.set(id, { receive, size });
		this.charactersWaiting += size;
		this.batchCharacters += size;
		this.batch.push(`[${id},${JSON.stringify(method)},${argumentsJson}]`);
		if (this.batch.length >= MOST_CALLS_IN_BATCH || this.batchCharacters >= MOST_CHARACTERS_IN_BATCH) this.flush();
		else this.flushSoon();
	}

	flush(): void {
		if (this.batch.length === 0) return;
		post({ type: "calls", batch: `[${this.batch.join(",")}]` });
		this.batch = [];
		this.batchCharacters = 0;
	}

	hearParcels(parcels: string[]): void {
		for (const parcel of parcels) this.earlyParcels.push(parcel);
	}

	hearReplies(json: string, lastParcels: string[]): void {
		const parcels = this.earlyParcels.splice(0).concat(lastParcels);
		this.batchesInTask = 0;
		let parcelsTaken = 0;
		const nextParcel = (): string => parcels[parcelsTaken++] ?? "";
		for (const reply of JSON.parse(json) as Reply[]) {
			complete(reply, nextParcel);
			const call = this.waiting.get(reply.id);
			if (!call) continue;
			this.waiting.delete(reply.id);
			this.charactersWaiting -= call.size;
			call.receive(reply);
		}
	}

	private flushSoon(): void {
		if (this.isFlushDue) return;
		this.isFlushDue = true;
		const waitsForTask = ++this.batchesInTask > MOST_BATCHES_IN_TASK;
		(waitsForTask ? inNextTask : afterThisTurn)(() => {
			if (waitsForTask) this.batchesInTask = 0;
			this.isFlushDue = false;
			this.flush();
		});
	}
}
