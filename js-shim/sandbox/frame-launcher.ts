// The hidden, sandboxed frame. Its workers inherit its opaque origin and its content policy.
import { type Launcher, workerScript } from "./launcher";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob:";

// On phones the frame's window can reach the app's native bridge, so this is the only code that ever runs there.
const FRAME_SCRIPT = `
onmessage = ({ source, data: script, ports: [control] }) => {
	if (source !== parent) return;
	onmessage = null;
	const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
	const workers = new Map();
	control.onmessage = ({ data: { type, id, name }, ports }) => {
		if (type === "ping") {
			control.postMessage("pong");
		} else if (type === "terminate") {
			workers.get(id)?.terminate();
			workers.delete(id);
		} else {
			try {
				const worker = new Worker(url, { name });
				workers.set(id, worker);
				worker.onerror = (event) => {
					event.preventDefault();
					control.postMessage(id);
				};
				worker.postMessage(null, [...ports]);
			} catch {
				control.postMessage(id);
			}
		}
	};
};`;

const FRAME_HTML = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME_SCRIPT}</script>`;

const HEARTBEAT_MS = 250;
/** Beats are counted, rather than time, so that a busy app or a sleeping device does not look like a dead frame. */
const MOST_MISSED_BEATS = 16;

export class FrameLauncher implements Launcher {
	readonly inFrame = true;
	private readonly frame = createEl("iframe");
	private readonly control: MessagePort;
	private readonly failureListeners = new Map<number, () => void>();
	private lastId = 0;
	private heartbeat: number | undefined;
	private missedBeats = 0;
	private hasLoaded = false;
	private disposed = false;

	/** The heartbeat runs only while `isNeeded`, so an unused sandbox keeps no timer. */
	constructor(private readonly isNeeded: () => boolean) {
		const { port1, port2 } = new MessageChannel();
		this.control = port1;
		port1.onmessage = ({ data }: MessageEvent<unknown>): void => this.hear(data);

		const { frame } = this;
		frame.hidden = true;
		frame.className = "gatehouse-sandbox";
		frame.setAttribute("sandbox", "allow-scripts");
		// WebKit loses the inherited policy if this is set after attaching.
		frame.setAttribute("srcdoc", FRAME_HTML);
		const loaded = (): void => {
			this.hasLoaded = true;
			// An opaque origin cannot be named as the target.
			frame.contentWindow?.postMessage(workerScript(), "*", [port2]);
		};
		frame.addEventListener("load", loaded, { once: true });
		// The main window, since a pop-out would take the frame with it when closed.
		window.document.body.append(frame);
	}

	launch(name: string, port: MessagePort, failed: () => void): () => void {
		const id = ++this.lastId;
		this.failureListeners.set(id, failed);
		this.control.postMessage({ type: "launch", id, name }, [port]);
		this.watch();
		return () => {
			this.failureListeners.delete(id);
			this.control.postMessage({ type: "terminate", id });
		};
	}

	isAlive(): boolean {
		if (!this.frame.isConnected) this.dispose();
		this.watch();
		return !this.disposed;
	}

	dispose(): void {
		if (this.disposed) return;
		this.disposed = true;
		window.clearInterval(this.heartbeat);
		this.control.close();
		this.frame.remove();
		for (const failed of [...this.failureListeners.values()]) failed();
	}

	private hear(data: unknown): void {
		this.missedBeats = 0;
		if (typeof data === "number") {
			this.failureListeners.get(data)?.();
		} else if (!this.isNeeded()) {
			window.clearInterval(this.heartbeat);
			this.heartbeat = undefined;
		}
	}

	private watch(): void {
		if (this.disposed) return;
		this.heartbeat ??= window.setInterval(() => {
			// A slow start must not cost the wall. If the frame never loads, its workers run out of time to start.
			if (this.hasLoaded) this.missedBeats += 1;
			if (this.missedBeats > MOST_MISSED_BEATS || !this.frame.isConnected) this.dispose();
			else this.control.postMessage({ type: "ping" });
		}, HEARTBEAT_MS);
	}
}
