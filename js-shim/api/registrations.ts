// What other plugins have registered. The gate judges each definition; the functions in them stay here.
import { CodedError, messageOf } from "../core/errors.ts";
import type { RegistrationKind } from "../core/protocol.ts";
import { Raw } from "../host/operations.ts";
import type { Services } from "../services.ts";
import { strictJson } from "./strict-json.ts";
import type { CallingPlugin, FunctionDefinition, Registration } from "./types.ts";
import { validate } from "./validation.ts";

interface Entry {
	kind: RegistrationKind;
	json: string;
	owner: CallingPlugin["manifest"];
	function?: FunctionDefinition;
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
		core.on("started", () =>
			this.entries.forEach(({ kind, json }, number) => core.query("register", number, kind, json)),
		);
		plugin.register(() => (this.isSwitchedOff = true));
	}

	add(plugin: CallingPlugin, kind: RegistrationKind, definition: object, handler?: FunctionDefinition): Registration {
		const entry: Entry = { kind, json: JSON.stringify(definition), owner: plugin.manifest, function: handler };
		const number = this.adopt(entry) ?? this.register(entry);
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

	/** A plugin that is switched on again takes back a permission that others kept alive. */
	private adopt(entry: Entry): number | undefined {
		const isOwn = ({ isOrphan, owner, json }: Entry): boolean =>
			Boolean(isOrphan) && owner.id === entry.owner.id && json === entry.json;
		const [number] = [...this.entries].find(([, old]) => isOwn(old)) ?? [];
		if (number !== undefined) this.entries.set(number, entry);
		return number;
	}

	private register(entry: Entry): number {
		this.services.core.query("register", ++this.lastNumber, entry.kind, entry.json);
		this.entries.set(this.lastNumber, entry);
		this.services.runner.surfaceChanged();
		return this.lastNumber;
	}

	private remove(number: number): void {
		if (!this.isSwitchedOff) this.services.core.query("unregister", number);
		this.entries.delete(number);
		this.services.runner.surfaceChanged();
	}

	/** The latest first, since only later ones can need an earlier one. */
	private removeOrphans(): void {
		for (const [number, { isOrphan }] of [...this.entries].reverse()) {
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
