// The few powers that the worker's own code needs, taken before they are removed from its global object.
import { type FromWorker, PROBE_NAME, type ToWorker } from "../sandbox/messages";

export const realGlobal = self as unknown as Record<string, unknown>;

export const startTimer = self.setTimeout.bind(self);
export const cancelTimer = self.clearTimeout.bind(self);
export const afterThisTurn = self.queueMicrotask.bind(self);

// A promise that a script dropped is not the worker's failure.
self.addEventListener("unhandledrejection", (event) => event.preventDefault());

const tasks: (() => void)[] = [];
const { port1: taskSender, port2: taskReceiver } = new MessageChannel();
taskReceiver.onmessage = (): void => tasks.shift()?.();

/** Calls back once no promise has work left. A timer would do, but nested ones are delayed. */
export function inNextTask(callback: () => void): void {
	tasks.push(callback);
	taskSender.postMessage(null);
}

let port: MessagePort | undefined;
const portArrived = new Promise<MessagePort | undefined>((resolve) => {
	self.addEventListener("message", (event) => resolve((event as MessageEvent).ports[0]), { once: true });
});

export async function connect(hear: (message: ToWorker) => void): Promise<void> {
	port = await portArrived;
	if (port) port.onmessage = ({ data }: MessageEvent<ToWorker>): void => hear(data);
}

export function post(message: FromWorker): void {
	port?.postMessage(message);
}

/** A `data:` address involves no network, and only a content policy refuses it. */
async function probeIsolation(): Promise<boolean> {
	if (self.origin !== "null") return false;
	try {
		await self.fetch("data:,");
		return false;
	} catch {
		return true;
	}
}

export const isolated = self.name === PROBE_NAME ? probeIsolation() : Promise.resolve(false);
