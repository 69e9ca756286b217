// Decides where workers start: in the frame, in a new frame if that one died, or else in the app's own window.
import { FrameLauncher } from "./frame-launcher";
import { type Launcher, PlainLauncher } from "./launcher";

export class Launchers {
	private launcher: Launcher | undefined;
	private frameHasWorked = false;
	private frameIsUseless = false;

	constructor(private readonly isNeeded: () => boolean) {}

	current(): Launcher {
		this.launcher ??= this.frameIsUseless ? new PlainLauncher() : new FrameLauncher(this.isNeeded);
		return this.launcher;
	}

	/** Forgets a launcher that has died, and has a living one watched. */
	check(): void {
		const { launcher } = this;
		if (launcher && !launcher.isAlive() && launcher === this.launcher) this.launcher = undefined;
	}

	started(launcher: Launcher): void {
		this.frameHasWorked ||= launcher.inFrame;
	}

	/**
	 * Returns whether the next worker will start somewhere else. A frame that has worked once is never given up,
	 * or a script could shed a wall by crashing it.
	 */
	failedToStart(launcher: Launcher): boolean {
		if (!launcher.inFrame || this.frameHasWorked) return false;
		this.frameIsUseless = true;
		if (launcher === this.launcher) this.dispose();
		return true;
	}

	dispose(): void {
		const { launcher } = this;
		this.launcher = undefined;
		launcher?.dispose();
	}
}
