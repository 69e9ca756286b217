// Gives tasks to workers. A start costs as much as a hundred short runs, so tasks queue behind a worker that is
// getting on, and the pool grows only when workers stall or the queue is long.
import type { Launcher } from "./launcher";
import { Launchers } from "./launchers";
import { PROBE_NAME } from "./messages";
import { PooledWorker, type WorkerEvents } from "./pooled-worker";
import type { Walls } from "./protocol";
import type { Task } from "./task";

/** A worker has stalled once it has been silent, or at one task, for this long. */
const SILENT_MS = 30;
const LONG_TASK_MS = 150;
/** One stuck script suggests that more are waiting. */
const STARTS_PER_STALL = 4;
/** A queue this long gets a second worker, which runs while the app draws what the first one gave. */
const LONG_QUEUE = 16;
const MOST_STARTING = 8;
/** Past this, one more worker is allowed whenever the queue has stood still for `OVERFLOW_MS`. */
const MOST_BUSY = 24;
const OVERFLOW_MS = 500;
const MOST_BUSY_EVER = 64;
const MOST_IDLE = 12;
const MOST_IDLE_AT_REST = 4;
const REST_MS = 10_000;
const MOST_FAILED_STARTS = 3;

const CANNOT_START = "Scripts cannot run, because no Web Worker could be started on this device.";
const CLOSED = "The sandbox has been closed.";

const isWorking = ({ state }: PooledWorker): boolean => state === "busy" || state === "settling";

const hasStalled = (worker: PooledWorker, now: number): boolean =>
	now - worker.heardAt >= SILENT_MS || now - worker.beganAt >= LONG_TASK_MS;

export class Pool {
	private readonly launchers = new Launchers(() => this.isNeeded());
	private workers: PooledWorker[] = [];
	/** Each with what rejects its promise. */
	private readonly probes = new Map<PooledWorker, (error: Error) => void>();
	private queue: Task[] = [];
	private lastBeganAt = 0;
	private failedStarts = 0;
	private lastDeadLauncher: Launcher | undefined;
	private timer: number | undefined;
	private isDispatchDue = false;
	private disposed = false;

	private readonly events: WorkerEvents = {
		ready: ({ launcher }) => {
			this.failedStarts = 0;
			this.launchers.started(launcher);
			this.dispatchSoon();
		},
		failedToStart: (worker) => this.noteFailedStart(worker),
		returned: (task) => this.queue.unshift(task),
		changed: () => this.dispatchSoon(),
	};

	warm(): void {
		this.dispatchSoon();
	}

	add(task: Task): void {
		this.queue.push(task);
		this.dispatchSoon();
	}

	/** Takes the task out of the queue, or terminates its worker. */
	remove(task: Task): void {
		this.queue = this.queue.filter((queued) => queued !== task);
		this.workers.find((worker) => worker.task === task)?.retire();
		this.dispatchSoon();
	}

	vaultChanged(): void {
		for (const { task } of this.workers) task?.vaultChanged?.();
	}

	/** Starts a worker like any other, only to hear what it finds. */
	probe(): Promise<Walls> {
		return new Promise((resolve, reject) => {
			if (this.disposed) throw new Error(CLOSED);
			this.launchers.check();
			const probe = new PooledWorker(this.launchers.current(), PROBE_NAME, {
				...this.events,
				ready: ({ launcher }, walls) => {
					this.probes.delete(probe);
					probe.retire();
					this.launchers.started(launcher);
					resolve({ inFrame: launcher.inFrame, ...walls });
				},
				failedToStart: ({ launcher }) => {
					this.probes.delete(probe);
					if (this.launchers.failedToStart(launcher)) resolve(this.probe());
					else reject(new Error(CANNOT_START));
				},
			});
			this.probes.set(probe, reject);
		});
	}

	dispose(): void {
		this.disposed = true;
		window.clearTimeout(this.timer);
		const running = this.workers.flatMap(({ task }) => task ?? []);
		for (const worker of [...this.workers.splice(0), ...this.probes.keys()]) worker.retire();
		for (const reject of this.probes.values()) reject(new Error(CLOSED));
		this.launchers.dispose();
		for (const task of running) task.fail(CLOSED);
		this.failQueue(CLOSED);
	}

	private isNeeded(): boolean {
		return this.probes.size > 0 || this.workers.some((worker) => worker.state === "starting" || isWorking(worker));
	}

	private noteFailedStart({ launcher }: PooledWorker): void {
		if (this.launchers.failedToStart(launcher)) return;
		// A frame's death is one failure, however many workers were starting in it.
		if (launcher !== this.lastDeadLauncher) this.failedStarts += 1;
		if (!launcher.isAlive()) this.lastDeadLauncher = launcher;
	}

	private failQueue(reason: string): void {
		for (const task of this.queue.splice(0)) task.fail(reason);
	}

	/** Never at once: a listener must not be called from inside the call that added or stopped its run. */
	private dispatchSoon(): void {
		if (this.isDispatchDue) return;
		this.isDispatchDue = true;
		queueMicrotask(() => {
			this.isDispatchDue = false;
			if (this.disposed) this.failQueue(CLOSED);
			else this.dispatch();
		});
	}

	private dispatch(): void {
		this.launchers.check();
		this.workers = this.workers.filter(({ state }) => state !== "gone");
		if (this.failedStarts >= MOST_FAILED_STARTS && !this.workers.some(({ state }) => state === "starting")) {
			this.giveUpStarting();
		}
		this.startWorkers(this.assignTasks());
		this.retireIdle(MOST_IDLE);

		window.clearTimeout(this.timer);
		if (this.queue.length > 0) {
			this.timer = window.setTimeout(() => this.dispatchSoon(), SILENT_MS / 2);
		} else if (this.workers.length > MOST_IDLE_AT_REST) {
			this.timer = window.setTimeout(() => this.retireIdle(MOST_IDLE_AT_REST), REST_MS);
		}
	}

	/** Tasks that need a new worker fail. A count of 1 keeps spares from being tried, but lets the next task try. */
	private giveUpStarting(): void {
		this.failedStarts = 1;
		const stranded = this.queue.filter(({ key }) => this.workersFor(key).length === 0);
		this.queue = this.queue.filter((task) => !stranded.includes(task));
		for (const task of stranded) task.fail(CANNOT_START);
	}

	/** The workers that have run scripts with these grants or, for a task that runs none, all that have started. */
	private workersFor(key: string | undefined): PooledWorker[] {
		return this.workers.filter(
			(worker) => (worker.state === "idle" || isWorking(worker)) && (key === undefined || worker.key === key),
		);
	}

	/** Returns how many more workers the tasks that are left call for. */
	private assignTasks(): number {
		const now = performance.now();
		/** For each key whose tasks must wait: how many more of them are worth a new worker. */
		const worthStarting = new Map<string | undefined, number>();
		let wanted = 0;
		this.queue = this.queue.filter((task) => {
			if (!worthStarting.has(task.key)) {
				const choice = this.chooseWorker(task.key, now);
				if (choice instanceof PooledWorker) {
					choice.begin(task);
					this.lastBeganAt = now;
					return false;
				}
				worthStarting.set(task.key, choice.worthStarting);
			}
			const left = worthStarting.get(task.key) ?? 0;
			if (left > 0) {
				worthStarting.set(task.key, left - 1);
				wanted += 1;
			}
			return true;
		});
		return wanted;
	}

	private chooseWorker(key: string | undefined, now: number): PooledWorker | { worthStarting: number } {
		const suitable = this.workersFor(key);
		const idle = suitable.find(({ state }) => state === "idle");
		if (idle) return idle;

		const stalled = suitable.filter((worker) => hasStalled(worker, now)).length;
		const isMoving = stalled < suitable.length;
		const wantsSecond = suitable.length === 1 && this.queue.length >= LONG_QUEUE;
		// After one stall the next task gets the benefit of the doubt. After two, a fresh worker is not left unused.
		if (isMoving && stalled < 2 && !wantsSecond) return { worthStarting: 0 };
		const fresh = this.workers.find((worker) => worker.state === "idle" && worker.key === undefined);
		if (fresh && this.room(now) > 0) return fresh;
		return { worthStarting: isMoving ? 0 : Math.max(1, stalled * STARTS_PER_STALL) };
	}

	/** How many more workers may be busy. */
	private room(now: number): number {
		const busy = this.workers.filter(isWorking).length;
		if (busy < MOST_BUSY) return MOST_BUSY - busy;
		return busy < MOST_BUSY_EVER && now - this.lastBeganAt >= OVERFLOW_MS ? 1 : 0;
	}

	private startWorkers(wanted: number): void {
		if (this.failedStarts >= MOST_FAILED_STARTS) return;
		// The spare is started last, so that it does not slow the start of a worker that a task is waiting for.
		const spare = this.failedStarts === 0 ? 1 : 0;
		const target = Math.max(spare, Math.min(wanted, this.room(performance.now()), MOST_STARTING));
		let fresh = this.workers.filter((worker) => worker.key === undefined).length;
		// A fresh worker that is stuck in a scan is no use to the scans behind it.
		if (wanted > 0) fresh -= this.workers.filter((worker) => worker.key === undefined && isWorking(worker)).length;
		for (; fresh < target; fresh++) {
			this.workers.push(new PooledWorker(this.launchers.current(), "Gatehouse", this.events));
		}
	}

	/** Keeps one fresh worker, and those that were used last. */
	private retireIdle(most: number): void {
		const idle = this.workers.filter(({ state }) => state === "idle");
		const spare = idle.find(({ key }) => key === undefined);
		const others = idle.filter((worker) => worker !== spare).sort((a, b) => b.beganAt - a.beganAt);
		for (const worker of others.slice(most)) worker.retire();
	}
}
