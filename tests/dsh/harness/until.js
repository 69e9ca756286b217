import { setTimeout as sleep } from "node:timers/promises";

/** Only so that a broken test ends. */
const PATIENCE_MS = 60_000;

/** Gives the first truthy value of `look`. */
export async function until(what, look) {
	for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
		const found = await look();
		if (found) return found;
	}
	throw new Error(`Gave up waiting for ${what}.`);
}
