import workerSource from "bundle:worker";

/** Naming the source keeps its blob address out of stack traces. */
export const workerScript = (): string => `${workerSource()}\n//# sourceURL=gatehouse-worker`;

/** A place from which workers are started. */
export interface Launcher {
	readonly inFrame: boolean;
	/**
	 * Starts a worker, hands it `port`, and returns what terminates it.
	 * `failed` is called, never at once, if it cannot start, throws outside any run, or is lost with its launcher.
	 */
	launch(name: string, port: MessagePort, failed: () => void): () => void;
	/** Whether it can still start workers, as far as is known. If not, its workers have been told that they failed. */
	isAlive(): boolean;
	dispose(): void;
}

/** Starts workers from the app's own window, for devices on which the frame cannot. */
export class PlainLauncher implements Launcher {
	readonly inFrame = false;
	private readonly url = URL.createObjectURL(new Blob([workerScript()], { type: "text/javascript" }));

	launch(name: string, port: MessagePort, failed: () => void): () => void {
		try {
			const worker = new Worker(this.url, { name });
			worker.onerror = (event): void => {
				event.preventDefault();
				failed();
			};
			worker.postMessage(null, [port]);
			return () => worker.terminate();
		} catch {
			const timer = window.setTimeout(failed);
			return () => window.clearTimeout(timer);
		}
	}

	isAlive(): boolean {
		return true;
	}

	dispose(): void {
		URL.revokeObjectURL(this.url);
	}
}
