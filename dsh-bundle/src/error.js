/** DSH shows a model only the message, so that starts with the code, as the core's own do. */
export class ToolError extends Error {
	/**
	 * @param {string} code
	 * @param {string} detail
	 */
	constructor(code, detail) {
		super(`${code}: ${detail}`);
		this.code = code;
	}
}

export const cancelled = () => new ToolError("ABORTED", "The call was cancelled.");

/** @param {string} problem */
export const notConfigured = (problem) =>
	new ToolError("NOT_CONFIGURED", `${problem} The owner can set this right in the config of DSH's row "obsidian".`);
