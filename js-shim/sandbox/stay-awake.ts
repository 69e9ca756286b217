// Waking a sleeping thread can take as long as the rest of a call's round trip. So after a reply, this thread passes
// empty tasks to itself for a moment, in case the script's next call is on its way. Other tasks run in between.

const AWAKE_MS = 0.5;

export class StayAwake {
	private channel: MessageChannel | undefined;
	/** 0 while it may sleep. */
	private until = 0;

	forAMoment(): void {
		if (this.until === 0) this.passTask();
		this.until = performance.now() + AWAKE_MS;
	}

	dispose(): void {
		this.channel?.port1.close();
	}

	private passTask(): void {
		if (!this.channel) {
			this.channel = new MessageChannel();
			this.channel.port1.onmessage = (): void => {
				if (performance.now() < this.until) this.passTask();
				else this.until = 0;
			};
		}
		this.channel.port2.postMessage(null);
	}
}
