// `Temporal`: the engine's own or, on first use, a polyfill.
import type { Temporal as TemporalTypes } from "temporal-polyfill";
import { Realm } from "./realm";
import { realGlobal } from "./platform";
import { standardGlobals } from "./standard-globals";

type TemporalApi = typeof TemporalTypes;

let loaded = realGlobal.Temporal as TemporalApi | undefined;
let polyfillSource = "";

export const hasTemporal = loaded !== undefined;

export function keepPolyfill(source: string): void {
	polyfillSource = source;
}

function loadPolyfill(): TemporalApi {
	const polyfill: { Temporal?: TemporalApi } = {};
	new Realm()
		.withGlobals(Object.getOwnPropertyDescriptors({ ...standardGlobals, polyfill }))
		.evaluateLibrary(polyfillSource);
	if (!polyfill.Temporal) throw new Error("Temporal is not available on this device.");
	return harden(polyfill.Temporal);
}

export const temporal = (): TemporalApi => (loaded ??= loadPolyfill());
