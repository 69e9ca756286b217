// Errors whose details the worker vouches for. A script can give its own errors a `code`, but cannot get in here.
import type { GateError, Limit } from "../sandbox/protocol";
import type { Place } from "./stack";

const gateErrors = new WeakMap<object, GateError>();
const places = new WeakMap<object, Place>();

/** What a refused call rejects with: a plain `Error` with a `code`. */
export function fromGate(details: GateError): Error {
	const error = Object.assign(new Error(details.message), { code: details.code });
	if (details.permission !== undefined) Object.assign(error, { permission: details.permission });
	gateErrors.set(error, details);
	return error;
}

export const overLimit = ([, message]: Limit): Error => fromGate({ code: "limit-exceeded", message });

export const gateDetailsOf = (thrown: unknown): GateError | undefined => gateErrors.get(thrown as object);

/** For an error whose own stack does not show where it belongs. */
export function placed(error: Error, place: Place | undefined): Error {
	if (place) places.set(error, place);
	return error;
}

export const givenPlaceOf = (thrown: unknown): Place | undefined => places.get(thrown as object);
