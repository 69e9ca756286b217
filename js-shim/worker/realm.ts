// A fresh compartment. This is the only place where text becomes code.
import type { Unit } from "./compile";
import { unitName } from "./stack";

/** Strict code cannot declare these. */
const UNBINDABLE = new Set(["eval", "arguments"]);

/** An imported name. One that is not `live` keeps the value that it has now. */
export interface Binding {
	get: () => unknown;
	live: boolean;
}

/** What compiled code calls, under the name `Unit.hooksName`. */
export interface Hooks {
	exports(getters: (() => unknown)[]): void;
	thrown(line: number, value: unknown): unknown;
	awaited(line: number, value: unknown): unknown;
}

type Factory = (hooks: object, constants: unknown[]) => () => Promise<unknown>;

export class Realm {
	private readonly compartment = new Compartment();
	private readonly global = this.compartment.globalThis as Record<string, unknown>;
	/** The name whose `typeof` is being taken. */
	private probed: string | undefined;

	withGlobals(globals: PropertyDescriptorMap): this {
		Object.defineProperties(this.global, globals);
		return this;
	}

	/**
	 * Gives the unit as a function. The globals that it mentions become constants around it, since a look-up through
	 * SES's scope is a hundred times slower. All of that goes on its first line, so line numbers stay true.
	 */
	instantiate(unit: Unit, imports: Map<string, Binding>, hooks: Hooks): () => Promise<unknown> {
		const constants = new Map<string, unknown>();
		const lookUps = Object.create(null) as object;
		for (const [name, line] of unit.names) {
			if (UNBINDABLE.has(name)) continue;
			const imported = imports.get(name);
			if (imported?.live) Object.defineProperty(lookUps, name, { get: () => imported.get() });
			else if (imported) constants.set(name, imported.get());
			else if (Object.prototype.hasOwnProperty.call(this.global, name)) constants.set(name, this.global[name]);
			else
				Object.defineProperty(
					lookUps,
					name,
					this.undeclared(name, (error) => hooks.thrown(line, error)),
				);
		}
		const opening = `const [${[...constants.keys()].join()}] = arguments[1]; return async function () {`;
		const factory = this.evaluate(
			`(function (${unit.hooksName}) { ${opening}${unit.code}\n}})\n//# sourceURL=${unitName(unit.number)}`,
			lookUps,
		) as Factory;
		const allHooks = {
			...hooks,
			literal: (index: number): unknown => unit.literals[index]?.(),
			beforeTypeof: (name: string): void => void (this.probed = name),
			afterTypeof: (_: unknown, type: string): string => {
				this.probed = undefined;
				return type;
			},
		};
		return factory(allHooks, [...constants.values()]);
	}

	/** For bundled code of our own. */
	evaluateLibrary(source: string): void {
		const names = Object.getOwnPropertyNames(this.global).filter((name) => !UNBINDABLE.has(name));
		this.evaluate(`const {${names.join()}} = this; {${source}\n}`, {});
	}

	/** SES reads an unknown name as `undefined`, which hides typing mistakes. A local of the same name shadows this. */
	private undeclared(name: string, noteThrown: (error: Error) => void): PropertyDescriptor {
		const check = (): void => {
			if (name in this.global || this.probed === name) return;
			const error = new ReferenceError(`${name} is not defined`);
			noteThrown(error);
			throw error;
		};
		return {
			get: (): unknown => {
				check();
				return this.global[name];
			},
			set: (value: unknown): void => {
				check();
				this.global[name] = value;
			},
		};
	}

	private evaluate(source: string, lookUps: object): unknown {
		return this.compartment.evaluate(source, {
			__moduleShimLexicals__: lookUps,
			// That test is a courtesy which also trips on strings. The compiler makes it exactly.
			__rejectSomeDirectEvalExpressions__: false,
		});
	}
}
