// One run's messages to its worker, in order. Copying a message blocks the app, so a large reply crosses in parts, and
// a huge one waits now and then until the worker has taken what was sent.
import type { ToWorker } from "./messages";
import type { Post } from "./task";

/** Chromium takes twice as long for each byte of a message that is over 64 kB. */
const CHARACTERS_IN_PART = 32_000;
const CHARACTERS_BEFORE_WAITING = 16_000_000;

export class Outbox {
	private readonly waiting: ToWorker[] = [];
	/** It waits for the worker. */
	isBusy = false;

	constructor(private readonly post: Post) {}

	send(message: ToWorker): void {
		if (this.isBusy) return void this.waiting.push(message);
		this.isBusy = message.type === "parcels" && message.wantsReceipt;
		this.post(message);
	}

	sendReplies(json: string, parcels: string[]): void {
		let [start, inPart, sinceReceipt] = [0, 0, 0];
		parcels.forEach(({ length }, index) => {
			if (inPart >= CHARACTERS_IN_PART) {
				const wantsReceipt = sinceReceipt >= CHARACTERS_BEFORE_WAITING;
				this.send({ type: "parcels", parcels: parcels.slice(start, index), wantsReceipt });
				[start, inPart] = [index, 0];
				if (wantsReceipt) sinceReceipt = 0;
			}
			inPart += length;
			sinceReceipt += length;
		});
		this.send({ type: "replies", json, parcels: parcels.slice(start), sentAt: Date.now() });
	}

	partTaken(): void {
		this.isBusy = false;
		for (const message of this.waiting.splice(0)) this.send(message);
	}
}
