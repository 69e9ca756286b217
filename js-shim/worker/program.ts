// Links a script with its modules, and evaluates them in dependency order.
import type { Job } from "../sandbox/protocol";
import { compile, type Unit } from "./compile";
import type { Import } from "./compile/modules";
import { placed } from "./errors";
import type { Binding, Realm } from "./realm";
import type { Place } from "./stack";

export type Sources = Pick<Job, "mode" | "source" | "imports" | "modules">;

/** A unit, with the bindings that it takes and gives. Their values exist once it has been evaluated. */
interface Linked {
	unit: Unit;
	path: string;
	imports: Map<string, Binding>;
	exports: Map<string, Binding>;
	/** All its exports, as one object. */
	namespace: Binding;
	/** Set when its evaluation starts, in the order of `unit.exports`. */
	getters: (() => unknown)[];
}

function namespaceOf(exports: Map<string, Binding>): Binding {
	let namespace: object | undefined;
	const build = (): object => {
		const members = [...exports]
			.sort(([a], [b]) => (a < b ? -1 : 1))
			.map(([name, { get, live }]): [string, PropertyDescriptor] => [
				name,
				live ? { get, enumerable: true } : { value: get(), enumerable: true },
			]);
		const descriptors = { ...Object.fromEntries(members), [Symbol.toStringTag]: { value: "Module" } };
		return Object.freeze(Object.create(null, descriptors) as object);
	};
	return { get: () => (namespace ??= build()), live: false };
}

/** A name that two sources give different meanings is left out, as the language has it. */
function addStarExports(exports: Map<string, Binding>, sources: Linked[]): void {
	const found = new Map<string, Binding | undefined>();
	for (const [name, binding] of sources.flatMap((source) => [...source.exports])) {
		found.set(name, found.has(name) && found.get(name) !== binding ? undefined : binding);
	}
	for (const [name, binding] of found) {
		if (binding && name !== "default" && !exports.has(name)) exports.set(name, binding);
	}
}

export class Program {
	/** By path, each after all that it imports. */
	private readonly modules = new Map<string, Linked>();
	private readonly linking = new Set<string>();
	private lastThrow: { value: unknown; place: Place } | undefined;

	constructor(
		private readonly job: Sources,
		private readonly realm: Realm,
	) {}

	/** Nothing is evaluated until everything has been parsed and linked. */
	async run(): Promise<unknown> {
		const { source, mode, imports } = this.job;
		const script = this.link(compile(source, mode, 0), "", imports);
		for (const module of this.modules.values()) await this.evaluate(module);
		return await this.evaluate(script);
	}

	/** Where this was thrown or awaited. It serves for values whose stack, if they have one, names no line. */
	placeOfThrow(value: unknown): Place | undefined {
		return this.lastThrow && Object.is(this.lastThrow.value, value) ? this.lastThrow.place : undefined;
	}

	private link(unit: Unit, path: string, paths: Record<string, string>): Linked {
		const exports = new Map<string, Binding>();
		const linked: Linked = { unit, path, imports: new Map(), exports, namespace: namespaceOf(exports), getters: [] };
		const stars: Linked[] = [];
		for (const request of unit.imports) {
			const place = { unit: unit.number, line: request.line };
			const source = this.load(request, paths, place);
			if (request.exportsAll) stars.push(source);
			for (const { name, as, isExported } of request.names) {
				const binding = name === undefined ? source.namespace : source.exports.get(name);
				if (!binding) {
					const what = name === "default" ? "default export" : `export named ${JSON.stringify(name)}`;
					throw placed(new SyntaxError(`${JSON.stringify(source.path)} has no ${what}.`), place);
				}
				(isExported ? exports : linked.imports).set(as, binding);
			}
		}
		unit.exports.forEach(({ name, local, live }, index) => {
			exports.set(name, linked.imports.get(local) ?? { get: () => linked.getters[index]?.(), live });
		});
		addStarExports(exports, stars);
		return linked;
	}

	private load({ specifier }: Import, paths: Record<string, string>, place: Place): Linked {
		const index = this.job.modules.findIndex(({ path }) => path === paths[specifier]);
		const module = this.job.modules[index];
		if (!module) throw placed(new Error(`The module ${JSON.stringify(specifier)} could not be loaded.`), place);
		const { path, source, imports } = module;
		let linked = this.modules.get(path);
		if (!linked) {
			if (this.linking.has(path)) throw placed(new Error(`${JSON.stringify(path)} imports itself.`), place);
			this.linking.add(path);
			linked = this.link(compile(source, "module", index + 1), path, imports);
			this.modules.set(path, linked);
		}
		return linked;
	}

	private evaluate(linked: Linked): Promise<unknown> {
		const thrown = (line: number, value: unknown): unknown => {
			this.lastThrow = { value, place: { unit: linked.unit.number, line } };
			return value;
		};
		const body = this.realm.instantiate(linked.unit, linked.imports, {
			exports: (getters) => (linked.getters = getters),
			thrown,
			awaited: (line, value) => {
				// The innermost place is heard first, and is the one to show.
				if (value instanceof Promise) value.catch((error) => this.placeOfThrow(error) ?? thrown(line, error));
				return value;
			},
		});
		return body();
	}
}
