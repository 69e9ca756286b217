// Holds the wasm instance. A trap fails what is under way, and the next use starts a fresh instance.
import createGlue, { type Bridge, type Glue, type Instance, type Payload } from "bundle:glue";
import { Events } from "obsidian";
import type { Output } from "../output/draw.ts";
import type { GateError } from "../sandbox/protocol.ts";
import { CodedError, messageOf } from "./errors.ts";
import type { Changes, Commands, Queries, Setup } from "./protocol.ts";
import { unpackAtOnce, unpackInSlices } from "./unpack.ts";

export interface CoreHost {
	/** Settles when `setup` knows the settings. */
	readonly loaded: Promise<void>;
	readonly isLoaded: boolean;
	readonly listing: { readonly generation: number };
	setup(): Setup;
	takeChanges(): Changes | undefined;
	perform(request: string, first?: Uint8Array, second?: Uint8Array): Payload | Promise<Payload>;
	readListed(position: number): Promise<string>;
	describeError(error: unknown): GateError;
	deliver: Bridge["deliver"];
}

const NO_WASM =
	"Gatehouse needs WebAssembly, which is switched off here. On an Apple device, Lockdown Mode does that: " +
	"exclude Obsidian from it in the system's settings.";

function unwrap<T>(answer: string): T {
	const { ok, error } = JSON.parse(answer) as { ok: T; error?: GateError };
	if (error) throw new CodedError(error.code, error.message);
	return ok;
}

/** Triggers `started` for each new instance, and `crashed` when one is lost. */
export class Core extends Events {
	private module: WebAssembly.Module | undefined;
	private starting: Promise<void> | undefined;
	private instance: Instance | undefined;
	private readonly commands = new Map<number, (answer: string) => void>();
	private lastTicket = 0;
	private isTurnDue = false;
	private isDisposed = false;

	constructor(private readonly host: CoreHost) {
		super();
	}

	get isStarted(): boolean {
		return this.instance !== undefined;
	}

	/** Compiles off the UI thread, which some phones insist on. */
	async ready(): Promise<void> {
		if (!this.host.isLoaded) await this.host.loaded;
		if (this.instance) return;
		this.starting ??= this.startInBackground().finally(() => (this.starting = undefined));
		await this.starting;
	}

	query<Name extends keyof Queries>(name: Name, ...args: Parameters<Queries[Name]>): ReturnType<Queries[Name]> {
		const json = JSON.stringify(args);
		return unwrap(this.enter((instance) => instance.query(name, json)));
	}

	async command<Name extends keyof Commands>(
		name: Name,
		...args: Parameters<Commands[Name]>
	): Promise<ReturnType<Commands[Name]>> {
		if (!this.instance || !this.host.isLoaded) await this.ready();
		const ticket = ++this.lastTicket;
		const json = JSON.stringify(args);
		const answer = new Promise<string>((resolve) => {
			this.enter((instance) => instance.command(ticket, name, json));
			this.commands.set(ticket, resolve);
			this.takeTurnSoon();
		});
		return unwrap(await answer);
	}

	calls(run: number, batch: string): void {
		this.enterIfStarted((instance) => instance.calls(run, batch));
		this.takeTurnSoon();
	}

	/** For what only matters to an instance that is already there. */
	tell(name: "close" | "revoke" | "forget", run: number): void {
		this.enterIfStarted((instance) => instance.query(name, `[${run}]`));
		this.takeTurnSoon();
	}

	present(result: string, mayBeRich: boolean, isInline = false): Output {
		return unwrap(this.enter((instance) => instance.present(result, mayBeRich, isInline)));
	}

	/** Tells the gate what has changed in the vault since it last heard. */
	catchUp(): void {
		const changes = this.host.takeChanges();
		if (changes) this.enterIfStarted((instance) => instance.query("changed", JSON.stringify([changes])));
	}

	/** The instance stays until the changes under way have been written down. */
	dispose(): void {
		this.enterIfStarted((instance) => instance.query("shutDown", "[]"));
		this.isDisposed = true;
		this.takeTurnSoon();
	}

	private async startInBackground(): Promise<void> {
		this.checkCanStart();
		this.module ??= await WebAssembly.compile(await unpackInSlices());
		// A caller that could not wait may have started the core meanwhile.
		if (this.instance) return;
		const glue = createGlue();
		await glue({ module_or_path: this.module });
		if (!this.instance) this.start(glue);
	}

	/** Only for a caller that cannot wait, such as a plugin that registers a function as it loads. */
	private startAtOnce(): Instance {
		this.checkCanStart();
		this.module ??= new WebAssembly.Module(unpackAtOnce());
		const glue = createGlue();
		glue.initSync({ module: this.module });
		return this.start(glue);
	}

	private checkCanStart(): void {
		if (this.isDisposed) throw new CodedError("cancelled", "Gatehouse has been switched off.");
		if (typeof WebAssembly === "undefined") throw new CodedError("host-failed", NO_WASM);
	}

	private start(glue: Glue): Instance {
		this.checkCanStart();
		const bridge: Bridge = {
			perform: (ticket, request, first, second) =>
				this.perform(instance, ticket, () => this.host.perform(request, first, second)),
			readListed: (ticket, position) => this.perform(instance, ticket, () => this.host.readListed(position)),
			generation: () => this.host.listing.generation,
			finished: (ticket, answer) => {
				this.commands.get(ticket)?.(answer);
				this.commands.delete(ticket);
			},
			deliver: (run, replies, parcels) => this.host.deliver(run, replies, parcels),
		};
		let instance: Instance | undefined = undefined;
		instance = this.instance = new glue.Core(bridge, JSON.stringify(this.host.setup()));
		this.trigger("started");
		return instance;
	}

	private perform(
		asker: Instance | undefined,
		ticket: number,
		operation: () => Payload | Promise<Payload>,
	): Payload | undefined {
		const describe = (error: unknown): string => JSON.stringify(this.host.describeError(error));
		const settle = (error?: string, payload?: Payload): void => {
			if (asker !== this.instance) return;
			this.enterIfStarted((instance) => instance.settle(ticket, error, payload));
			this.takeTurnSoon();
		};
		try {
			// A trap in a nested call leaves the outer one running, in an instance that can no longer be trusted.
			if (asker !== this.instance) throw new CodedError("host-failed", "The core has been restarted.");
			const outcome = operation();
			if (!(outcome instanceof Promise)) return outcome;
			outcome.then(
				(payload) => settle(undefined, payload),
				(error) => settle(describe(error)),
			);
			return undefined;
		} catch (error) {
			throw new Error(describe(error));
		}
	}

	private takeTurnSoon(): void {
		if (this.isTurnDue) return;
		this.isTurnDue = true;
		queueMicrotask(() => {
			this.isTurnDue = false;
			this.catchUp();
			this.enterIfStarted((instance) => instance.turn());
		});
	}

	private enterIfStarted(use: (instance: Instance) => unknown): void {
		try {
			if (this.instance) this.enter(use);
		} catch {
			// Whoever was waiting has been told of the crash.
		}
	}

	private enter<T>(use: (instance: Instance) => T): T {
		const instance = this.instance ?? this.startAtOnce();
		try {
			return use(instance);
		} catch (thrown) {
			const message = `Gatehouse's core failed and has been restarted: ${messageOf(thrown)}`;
			if (instance === this.instance) this.crash(message);
			throw new CodedError("host-failed", message);
		}
	}

	private crash(message: string): void {
		this.instance = undefined;
		const answer = JSON.stringify({ error: { code: "host-failed", message } });
		for (const finish of this.commands.values()) finish(answer);
		this.commands.clear();
		this.trigger("crashed");
	}
}
