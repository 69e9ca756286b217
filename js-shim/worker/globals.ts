// What scripts find in their global scope, beside the language's own objects. All of it is hardened once and shared,
// and acts on whichever run is under way. Between runs it does nothing.
import type { Job, Limits, Surface } from "../sandbox/protocol";
import type { Method } from "./calls";
import { CONSOLE_LEVELS } from "./console";
import { Realm } from "./realm";
import type { Run } from "./run";
import { standardGlobals } from "./standard-globals";
import { temporal } from "./temporal";
import { utils } from "./utils";

type Members = Record<string, unknown>;

function descriptors(members: Members, writable: boolean): PropertyDescriptorMap {
	const describe = (value: unknown): PropertyDescriptor => ({ value, writable, configurable: true, enumerable: true });
	return Object.fromEntries(Object.entries(members).map(([name, value]) => [name, describe(value)]));
}

function makeConsole(currentRun: () => Run | undefined): Members {
	return Object.fromEntries(
		CONSOLE_LEVELS.map((level) => [level, (...values: unknown[]): void => currentRun()?.console.write(level, values)]),
	);
}

function makeTimers(currentRun: () => Run | undefined): Members {
	return {
		setTimeout: (callback: unknown, delay: unknown, ...args: unknown[]): number =>
			currentRun()?.timers.start(callback, delay, args, false) ?? 0,
		setInterval: (callback: unknown, delay: unknown, ...args: unknown[]): number =>
			currentRun()?.timers.start(callback, delay, args, true) ?? 0,
		clearTimeout: (id: unknown): void => currentRun()?.timers.cancel(id),
		clearInterval: (id: unknown): void => currentRun()?.timers.cancel(id),
		queueMicrotask: (callback: unknown): void => currentRun()?.timers.queueMicrotask(callback),
	};
}

function makeApi(methods: Surface["methods"], currentRun: () => Run | undefined): Members {
	const namespaces = new Map<string, [string, unknown][]>();
	for (const { namespace, name, readsAhead, changesNothing } of methods) {
		const method: Method = { id: `${namespace}.${name}`, readsAhead, changesNothing };
		const call = (...args: unknown[]): Promise<unknown> =>
			currentRun()?.calls.make(method, args) ?? new Promise(() => undefined);
		Object.defineProperty(call, "name", { value: name });
		namespaces.set(namespace, [...(namespaces.get(namespace) ?? []), [name, call]]);
	}
	return harden(Object.fromEntries([...namespaces].map(([name, members]) => [name, Object.fromEntries(members)])));
}

export class Globals {
	private readonly shared: PropertyDescriptorMap;
	private spare: Realm | undefined;
	private surface: { limits: Limits; api: Members } | undefined;

	constructor(private readonly currentRun: () => Run | undefined) {
		const perRun = harden({ console: makeConsole(currentRun), ...makeTimers(currentRun) });
		this.shared = {
			...descriptors({ ...standardGlobals, ...perRun }, true),
			Temporal: { get: harden(() => temporal()), configurable: true, enumerable: true },
		};
	}

	/** Comes first for each job, and takes up its surface. */
	limitsOf(job: Job): Limits {
		return this.surfaceOf(job).limits;
	}

	/** Makes the next run's realm while there is nothing else to do. */
	prepareRealm(): void {
		this.spare = this.takeRealm();
	}

	/** One that no code has run in. */
	takeRealm(): Realm {
		const realm = this.spare ?? new Realm().withGlobals(this.shared);
		this.spare = undefined;
		return realm;
	}

	realmFor(job: Job): Realm {
		const given = JSON.parse(job.globals, (_, value: unknown) => Object.freeze(value)) as Members;
		const helpers = job.mode === "script" ? { utils } : utils;
		return this.takeRealm().withGlobals(descriptors({ ...helpers, ...given, api: this.surface?.api }, false));
	}

	private surfaceOf({ surface: json }: Job): { limits: Limits; api: Members } {
		if (!this.surface || json !== "") {
			const { methods, limits } = JSON.parse(json) as Surface;
			this.surface = { limits, api: makeApi(methods, this.currentRun) };
		}
		return this.surface;
	}
}
