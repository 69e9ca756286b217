/** Rust's strings cannot hold half of a surrogate pair. */
const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, "\uFFFD");

export const shortened = (text: string, most: number): string =>
	wellFormed(text.length > most ? `${text.slice(0, most - 1)}…` : text);

/** The same for the output of `JSON.stringify`, which writes only such halves as escapes. */
export function wellFormedJson(json: string): string {
	if (!json.includes("\\ud")) return json;
	return json.replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (escape) => (escape === "\\\\" ? escape : "\uFFFD"));
}

export const isIdentifier = (text: string): boolean => /^[A-Za-z_$][\w$]*$/.test(text);

/** Such as `.rows[2]["due date"]`. */
export function memberPath(keys: (string | number)[]): string {
	const step = (key: string | number): string =>
		typeof key === "string" && isIdentifier(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
	return shortened(keys.map(step).join(""), 200);
}
