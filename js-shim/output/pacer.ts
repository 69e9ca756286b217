/** Short, because laying out and painting what was added takes time as well. */
const TIME_SLICE_MS = 8;

/** Breaks long work into time slices. */
export class Pacer {
	private restedAt = performance.now();

	constructor(private readonly signal?: AbortSignal) {}

	/** Lets the app run if this time slice is used up. Throws once the signal has aborted. */
	async restIfDue(): Promise<void> {
		if (performance.now() - this.restedAt > TIME_SLICE_MS) await this.rest();
		this.signal?.throwIfAborted();
	}

	async rest(): Promise<void> {
		// Timers and animation frames stall in a hidden window, such as the one that exports a PDF.
		const { port1, port2 } = new MessageChannel();
		await new Promise((resolve) => {
			port1.onmessage = resolve;
			port2.postMessage(null);
		});
		port1.close();
		this.restedAt = performance.now();
		this.signal?.throwIfAborted();
	}
}
