import { afterThisTurn, cancelTimer, startTimer } from "./platform";

type Callback = (...args: unknown[]) => unknown;

function asCallback(value: unknown): Callback {
	if (typeof value !== "function") throw new TypeError("The callback must be a function.");
	return value as Callback;
}

/** One run's timers. Their ids are its own, so they say nothing about the runs before it. */
export class Timers {
	private readonly handles = new Map<number, number>();
	private lastId = 0;

	constructor(private readonly uncaught: (thrown: unknown) => void) {}

	start(callback: unknown, delay: unknown, args: unknown[], repeats: boolean): number {
		const call = asCallback(callback);
		const milliseconds = Number(delay ?? 0);
		const id = ++this.lastId;
		const fire = (): void => {
			if (repeats) this.handles.set(id, startTimer(fire, milliseconds));
			else this.handles.delete(id);
			this.guard(call, args);
		};
		this.handles.set(id, startTimer(fire, milliseconds));
		return id;
	}

	cancel(id: unknown): void {
		cancelTimer(this.handles.get(id as number));
		this.handles.delete(id as number);
	}

	queueMicrotask(callback: unknown): void {
		const call = asCallback(callback);
		afterThisTurn(() => this.guard(call, []));
	}

	cancelAll(): void {
		for (const handle of this.handles.values()) cancelTimer(handle);
		this.handles.clear();
	}

	private guard(callback: Callback, args: unknown[]): void {
		try {
			const result = callback(...args);
			// Otherwise a slip in an async callback would show only as a time-out.
			if (result instanceof Promise) result.catch(this.uncaught);
		} catch (thrown) {
			this.uncaught(thrown);
		}
	}
}
