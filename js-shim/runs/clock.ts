/** Counts a run's time towards its limit, except while it is held. It starts held, until a worker takes the run. */
export class Clock {
	private holds = 1;
	private since = 0;
	private timer: number | undefined;

	constructor(
		private remainingMs: number | null,
		private readonly expired: () => void,
	) {}

	hold(): void {
		if (this.holds++ > 0 || this.remainingMs === null) return;
		window.clearTimeout(this.timer);
		this.remainingMs -= performance.now() - this.since;
	}

	release(): void {
		if (--this.holds > 0 || this.remainingMs === null) return;
		this.since = performance.now();
		// A longer delay overflows, and fires at once.
		this.timer = window.setTimeout(this.expired, Math.min(this.remainingMs, 2 ** 31 - 1));
	}

	stop(): void {
		window.clearTimeout(this.timer);
		this.remainingMs = null;
	}
}
