// Ordinary JavaScript that SES leaves out of a compartment, or puts there without its clock.
import { realGlobal } from "./platform";

const NAMES = [
	...["Date", "Math", "Intl", "Float16Array", "Float32Array", "Float64Array"],
	...["URL", "URLSearchParams", "TextEncoder", "TextDecoder", "DOMException", "SuppressedError"],
];

/** Prototypes that no property leads to, so `harden` would miss them, and one run could leave something there. */
function hiddenPrototypes(): unknown[] {
	const samples: object[] = [new URLSearchParams().entries()];
	if ("Segmenter" in Intl) {
		const segments = new Intl.Segmenter().segment("");
		samples.push(segments, segments[Symbol.iterator]());
	}
	return samples.map((sample) => Reflect.getPrototypeOf(sample));
}

harden(hiddenPrototypes());

// A `using` declaration can throw one of these. SES does not know the type, so it still inherits from the untamed
// `Error`, through which a script could take over stack traces.
if (realGlobal.SuppressedError) Reflect.setPrototypeOf(realGlobal.SuppressedError, Reflect.getPrototypeOf(TypeError));

export const standardGlobals: Record<string, unknown> = harden({
	...Object.fromEntries(NAMES.filter((name) => name in realGlobal).map((name) => [name, realGlobal[name]])),
	// Wrapped, because the originals insist on the real global object as `this`.
	atob: (text: string): string => atob(text),
	btoa: (text: string): string => btoa(text),
	structuredClone: (value: unknown, options?: StructuredSerializeOptions): unknown => structuredClone(value, options),
});
