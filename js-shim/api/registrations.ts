// What other plugins have registered. The gate judges each definition; the functions in them stay here.
import { CodedError, messageOf } from "../core/errors.ts";
import { Raw } from "../host/operations.ts";
import type { Services } from "../services.ts";
import type { Described } from "./definitions.ts";
import { strictJson } from "./strict-json.ts";
import type { CallingPlugin, Registration } from "./types.ts";
import { validate } from "./validation.ts";

interface Entry extends Described {
	owner: CallingPlugin["manifest"];
	/** Its plugin has gone, but something else may still need it. */
	isOrphan?: boolean;
}

interface Call {
	registration: number;
	run: number;
	params: unknown;
	codeHash: string;
	granted: string[];
}

export class Registrations {
	private readonly entries = new Map<number, Entry>();
	private lastNumber = 0;
	private isSwitchedOff = false;

	constructor(private readonly services: Services) {
		const { core, host, plugin } = services;
		host.add({ callExtension: (call: Call) => this.call(call) });
		core.on("started", () => {
			for (const [number, { kind, json }] of this.permissionsFirst()) core.query("register", number, kind, json);
		});
		plugin.register(() => (this.isSwitchedOff = true));
	}

	add(plugin: CallingPlugin, described: Described): Registration {
		const entry: Entry = { ...described, owner: plugin.manifest };
		const number = this.numberOfOrphan(entry) ?? ++this.lastNumber;
		this.services.core.query("register", number, entry.kind, entry.json);
		this.entries.set(number, entry);
		this.services.runner.surfaceChanged();
		plugin.register(() => {
			entry.isOrphan = true;
			this.removeOrphans();
		});
		const unregister = (): void => {
			if (this.entries.get(number) !== entry) return;
			this.remove(number);
			this.removeOrphans();
		};
		return { unregister };
	}

	/** A plugin that is switched on again, perhaps in a new version, takes back a permission that others kept alive. */
	private numberOfOrphan({ owner, permissionId }: Entry): number | undefined {
		const isOwn = (old: Entry): boolean => old.owner.id === owner.id && old.permissionId === permissionId;
		return [...this.entries].find(([, old]) => old.isOrphan && old.kind === "permission" && isOwn(old))?.[0];
	}

	/** Only a permission can be needed by something else, and a rule's wildcard can need a later one. */
	private permissionsFirst(): [number, Entry][] {
		const rank = ([, { kind }]: [number, Entry]): number => Number(kind !== "permission");
		return [...this.entries].sort((one, other) => rank(one) - rank(other));
	}

	private remove(number: number): void {
		if (!this.isSwitchedOff) this.services.core.query("unregister", number);
		this.entries.delete(number);
		this.services.runner.surfaceChanged();
	}

	private removeOrphans(): void {
		for (const [number, { isOrphan }] of this.permissionsFirst().reverse()) {
			try {
				if (isOrphan) this.remove(number);
			} catch {
				// Another plugin still uses this permission.
			}
		}
	}

	private async call({ registration, run, params, codeHash, granted }: Call): Promise<Raw> {
		// Another plugin's code must not run inside the gate's turn.
		await Promise.resolve();
		const { core, runner } = this.services;
		const { function: definition, owner } = this.entries.get(registration) ?? {};
		if (!definition || !owner) throw new CodedError("unknown-method", "The method has been unregistered.");
		const { method, requestValidator, responseValidator } = definition;

		const request = validate(core, requestValidator, params, { method, direction: "request" });
		if (!request.success) throw new CodedError("invalid-argument", `${method}: ${request.message}`);
		const signal = runner.signalOf(run);
		const context = {
			grantedPermissions: new Set(granted),
			codeHash,
			signal,
			callerPluginId: owner.id,
			callerPluginName: owner.name,
		};
		const result = await new Promise((resolve, reject) => {
			const cancel = (): void => reject(new CodedError("cancelled", "The run has been stopped."));
			if (signal.aborted) return cancel();
			signal.addEventListener("abort", cancel);
			void (async () => definition.handler(request.data, context))()
				.then(resolve, reject)
				.finally(() => signal.removeEventListener("abort", cancel));
		});

		const response = validate(core, responseValidator, result, { method, direction: "response" });
		try {
			if (!response.success) throw new Error(response.message);
			return new Raw(strictJson("The response", response.data ?? null));
		} catch (error) {
			throw new CodedError("invalid-response", `${method} gave a response that was refused: ${messageOf(error)}`);
		}
	}
}
