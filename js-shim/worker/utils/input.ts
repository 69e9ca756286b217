export function asString(value: unknown, what: string): string {
	if (typeof value !== "string") throw new TypeError(`${what} must be a string.`);
	return value;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
	typeof value === "object" && value !== null && !Array.isArray(value);

export const asOptions = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
