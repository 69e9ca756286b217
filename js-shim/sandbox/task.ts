import type { FromWorker, ToWorker } from "./messages";

export type Post = (message: ToWorker) => void;

/** What a message meant for the task that heard it. */
export type Progress = "continues" | "done" | "unexpected";

/** Work that needs a worker to itself. */
export interface Task {
	/** The grants of the code that it runs. A task that runs none has no key, and may use any worker. */
	readonly key: string | undefined;
	/** Until its worker has acknowledged it, a task can be given to another one. */
	readonly hasStarted: boolean;
	begin(post: Post): void;
	hear(message: FromWorker): Progress;
	fail(reason: string): void;
	vaultChanged?(): void;
}
