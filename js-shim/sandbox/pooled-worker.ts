// One worker's life: starting, then idle, busy and settling in turn, until it is gone.
import temporalSource from "bundle:temporal-polyfill";
import type { Launcher } from "./launcher";
import type { FromWorker, ToWorker, WorkerWalls } from "./messages";
import { readMessage } from "./read-message";
import type { Task } from "./task";

/** Generous, since stuck scripts may be taking most of the processor. */
const START_MS = 20_000;
const SETTLE_MS = 500;

const DIED = "The sandbox stopped while this script was running. It may have run out of memory.";
const MISBEHAVED = "The script was stopped because its sandbox sent something that it should not have.";

export interface WorkerEvents {
	ready(worker: PooledWorker, walls: WorkerWalls): void;
	failedToStart(worker: PooledWorker): void;
	/** The worker was lost before it had begun this task. */
	returned(task: Task): void;
	/** It has become idle, or is gone. */
	changed(): void;
}

export class PooledWorker {
	state: "starting" | "idle" | "busy" | "settling" | "gone" = "starting";
	/** The grants of the scripts that it has run. It is fresh while it has none. */
	key: string | undefined;
	task: Task | undefined;
	beganAt = 0;
	heardAt = 0;
	private readonly port: MessagePort;
	private readonly terminate: () => void;
	private deadline: number;
	private surface = "";

	constructor(
		readonly launcher: Launcher,
		name: string,
		private readonly events: WorkerEvents,
	) {
		const { port1, port2 } = new MessageChannel();
		this.port = port1;
		port1.onmessage = ({ data }: MessageEvent<unknown>): void => this.hear(readMessage(data));
		port1.onmessageerror = (): void => this.lose(MISBEHAVED);
		this.terminate = launcher.launch(name, port2, () => this.lose(DIED));
		this.deadline = window.setTimeout(() => this.lose(DIED), START_MS);
	}

	begin(task: Task): void {
		this.state = "busy";
		this.task = task;
		this.key = task.key ?? this.key;
		this.beganAt = this.heardAt = performance.now();
		// No time limit runs until the worker has acknowledged the task.
		this.deadline = window.setTimeout(() => this.lose(DIED), START_MS);
		task.begin((message) => this.post(message));
	}

	/** The port is closed as well, because a busy worker outlives its termination by up to two seconds. */
	retire(): void {
		if (this.state === "gone") return;
		this.state = "gone";
		this.task = undefined;
		window.clearTimeout(this.deadline);
		this.port.onmessage = null;
		this.port.close();
		this.terminate();
	}

	private post(message: ToWorker): void {
		if (message.type !== "run") return this.port.postMessage(message);
		const { surface } = message.job;
		this.port.postMessage({ ...message, job: { ...message.job, surface: surface === this.surface ? "" : surface } });
		this.surface = surface;
	}

	private hear(message: FromWorker | undefined): void {
		this.heardAt = performance.now();
		if (message && this.task) {
			this.hearDuring(this.task, message);
		} else if (message?.type === "idle" && this.state === "settling") {
			this.becomeIdle();
			this.events.changed();
		} else if (message?.type === "ready" && this.state === "starting") {
			if (!message.hasTemporal) this.post({ type: "temporal", source: temporalSource() });
			this.becomeIdle();
			this.events.ready(this, message.walls);
		} else {
			this.lose(MISBEHAVED);
		}
	}

	private hearDuring(task: Task, message: FromWorker): void {
		if (!task.hasStarted) window.clearTimeout(this.deadline);
		const progress = task.hear(message);
		if (progress === "unexpected") {
			this.task = undefined;
			this.lose(MISBEHAVED);
			task.fail(MISBEHAVED);
		} else if (progress === "done" && this.state === "busy") {
			// A script can return and leave an endless chain of promises behind.
			this.state = "settling";
			this.task = undefined;
			this.deadline = window.setTimeout(() => this.lose(DIED), SETTLE_MS);
		}
	}

	private becomeIdle(): void {
		window.clearTimeout(this.deadline);
		this.state = "idle";
	}

	private lose(reason: string): void {
		const { state, task } = this;
		if (state === "gone") return;
		this.retire();
		if (state === "starting") this.events.failedToStart(this);
		if (task?.hasStarted) task.fail(reason);
		else if (task) this.events.returned(task);
		this.events.changed();
	}
}
