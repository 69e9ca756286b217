/** An error with one of the gate's stable codes. */
export class CodedError extends Error {
	constructor(
		readonly code: string,
		message: string,
	) {
		super(message);
	}
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
