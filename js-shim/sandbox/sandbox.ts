// The UI thread's door to the workers. It runs jobs and carries messages, and decides no permission.
import type { SourceKind } from "./messages";
import { Pool } from "./pool";
import type { Job, Lease, Limits, RunListener, Surface, Walls } from "./protocol";
import { RunTask } from "./run-task";
import { ScanTask } from "./scan-task";

export class Sandbox {
	private readonly pool = new Pool();
	private lastSurface: { json: string; limits: Limits } | undefined;

	/** Starts a worker ahead of the first run. */
	warm(): void {
		this.pool.warm();
	}

	/** The listener hears nothing before this has returned. */
	run(job: Job, listener: RunListener): Lease {
		const task = new RunTask(job, this.limitsOf(job), listener);
		this.pool.add(task);
		return {
			reply: (json, parcels) => task.reply(json, parcels),
			stop: (): void => {
				if (task.isOver) return;
				task.close();
				this.pool.remove(task);
			},
		};
	}

	/** The specifiers of a source's static imports and re-exports, each once. None if it has a syntax error. */
	scanImports(source: string, kind: SourceKind): Promise<string[]> {
		return new Promise((resolve) => this.pool.add(new ScanTask(source, kind, resolve)));
	}

	/** Makes workers drop what they have read ahead. Call it for every change to a file or to its metadata. */
	vaultChanged(): void {
		this.pool.vaultChanged();
	}

	/** Rejects if no worker can be started at all. */
	walls(): Promise<Walls> {
		return this.pool.probe();
	}

	/** Runs that have not been stopped end as failures. */
	dispose(): void {
		this.pool.dispose();
	}

	private limitsOf({ surface }: Job): Limits {
		if (this.lastSurface?.json !== surface) {
			this.lastSurface = { json: surface, limits: (JSON.parse(surface) as Surface).limits };
		}
		return this.lastSurface.limits;
	}
}
