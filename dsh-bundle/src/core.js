// One agent's core. A process remembers what its agent has read and changed, so agents never share one.
import { Connection } from "./connection.js";
import { cancelled, ToolError } from "./error.js";

/** @import { Command } from "./connection.js" */
/** @import { Execution, Fields } from "./dsh.js" */

/**
 * @typedef {object} Assessment
 * @property {boolean} needsApproval
 * @property {string} action
 * @property {string | null} warning
 * @property {{ kind: "same" | "added" | "removed" | "gap", text: string }[] | null} changes
 * @property {string} token
 *
 * @typedef {{ fields: Fields, text: string, image?: { data: string, mimeType: string } }} Result
 *
 * @typedef {object} McpResult
 * @property {[{ text: string }, Result["image"]?]} content
 * @property {Fields & { error: { code: string, message: string } }} structuredContent
 * @property {boolean} [isError]
 */

export class Core {
	#command;
	/** @type {Connection | undefined} */
	#connection;
	#isStopped = false;

	/** @param {() => Command} command */
	constructor(command) {
		this.#command = command;
	}

	/**
	 * Has the core say what the call would do, and carries out just that once `approve` has returned.
	 * @param {Execution} execution
	 * @param {Fields} args
	 * @param {(assessment: Assessment) => Promise<void>} approve
	 */
	async call(execution, args, approve) {
		const assessed = await this.#send(execution, args, "assess");
		// With no vault or no app, some tools have their whole answer at once.
		if (!("token" in assessed.fields)) return assessed;
		const assessment = /** @type {Assessment} */ (assessed.fields);
		if (assessment.needsApproval) await approve(assessment);
		return this.#send(execution, args, { approved: assessment.token });
	}

	stop() {
		this.#isStopped = true;
		this.#connection?.close();
	}

	/**
	 * @param {Execution} execution
	 * @param {Fields} args
	 * @param {"assess" | { approved: string }} stage
	 * @returns {Promise<Result>}
	 */
	async #send({ name, signal }, args, stage) {
		// An approval can outlast the settings under which it was asked.
		if (this.#isStopped) throw cancelled();
		if (!this.#connection || this.#connection.hasEnded) this.#connection = new Connection(this.#command());
		const params = { name, arguments: args, _meta: { "gatehouse/stage": stage } };
		const result = /** @type {McpResult} */ (await this.#connection.request("tools/call", params, signal));
		const { content, structuredContent: fields, isError } = result;
		if (isError) throw new ToolError(fields.error.code, fields.error.message);
		return { fields, text: content[0].text, image: content[1] };
	}
}
