import type { FromWorker, SourceKind } from "./messages";
import type { Post, Progress, Task } from "./task";

/** Has a worker parse a source for its imports. */
export class ScanTask implements Task {
	readonly key = undefined;
	hasStarted = false;

	constructor(
		private readonly source: string,
		private readonly kind: SourceKind,
		private readonly resolve: (specifiers: string[]) => void,
	) {}

	begin(post: Post): void {
		post({ type: "scan", source: this.source, kind: this.kind });
	}

	hear(message: FromWorker): Progress {
		if (message.type === "started" && !this.hasStarted) {
			this.hasStarted = true;
			return "continues";
		}
		if (message.type !== "scanned") return "unexpected";
		this.resolve(message.specifiers);
		return "done";
	}

	/** The run that follows reports what is wrong, and can load no module that the gate did not send. */
	fail(): void {
		this.resolve([]);
	}
}
