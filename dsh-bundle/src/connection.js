// One process of the gatehouse program, spoken to in MCP.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { cancelled, notConfigured, ToolError } from "./error.js";

/** @import { Fields } from "./dsh.js" */
/** @typedef {{ program: string, args: string[] }} Command */
/** @typedef {{ id?: number, result?: unknown, error?: { code: number, message: string } }} Reply */

const HELLO = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "DSH", version: "1" } };
const USAGE_ERROR = 2;
const INVALID_REQUEST = -32600;
const MOST_COMPLAINT = 2000;

export class Connection {
	#child;
	/** @type {Map<number, { resolve: (result: unknown) => void, reject: (error: Error) => void }>} */
	#waiting = new Map();
	#lastId = 0;
	#complaint = "";
	/** @type {Promise<unknown> | undefined} */
	#greeting;
	/** @type {ToolError | undefined} */
	#ending;

	/** @param {Command} command */
	constructor({ program, args }) {
		this.#child = spawn(program, args, { windowsHide: true });
		this.#child.on("error", (/** @type {NodeJS.ErrnoException} */ { code }) =>
			this.#end(notConfigured(`The gatehouse program cannot be started (${code}): check the setting program.`)),
		);
		this.#child.on("close", (status, signal) => this.#end(this.#explainExit(status, signal)));
		// A broken pipe is followed by "close", which knows why.
		this.#child.stdin.on("error", () => {});
		this.#child.stderr.setEncoding("utf8").on("data", (/** @type {string} */ text) => {
			this.#complaint = (this.#complaint + text).slice(0, MOST_COMPLAINT);
		});
		createInterface({ input: this.#child.stdout }).on("line", (line) => this.#receive(line));
	}

	get hasEnded() {
		return this.#ending !== undefined;
	}

	/** Gives what the server says of itself. */
	greet() {
		return (this.#greeting ??= this.#exchange("initialize", HELLO).then((result) => {
			this.#send({ method: "notifications/initialized" });
			return result;
		}));
	}

	/**
	 * @param {string} method
	 * @param {Fields} params
	 * @param {AbortSignal} signal
	 * @returns {Promise<unknown>}
	 */
	async request(method, params, signal) {
		await unlessCancelled(this.greet(), signal);
		if (signal.aborted) throw cancelled();
		const reply = this.#exchange(method, params);
		const requestId = this.#lastId;
		try {
			return await unlessCancelled(reply, signal);
		} finally {
			if (this.#waiting.delete(requestId)) this.#send({ method: "notifications/cancelled", params: { requestId } });
		}
	}

	/** The core exits when its input ends. */
	close() {
		this.#end(cancelled());
	}

	/**
	 * @param {string} method
	 * @param {Fields} params
	 * @returns {Promise<unknown>}
	 */
	#exchange(method, params) {
		const id = ++this.#lastId;
		return new Promise((resolve, reject) => {
			if (this.#ending) return reject(this.#ending);
			this.#waiting.set(id, { resolve, reject });
			this.#send({ id, method, params });
		});
	}

	/** @param {Fields} message */
	#send(message) {
		this.#child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
	}

	/** @param {string} line */
	#receive(line) {
		const reply = parseReply(line);
		if (!reply) {
			this.#end(notConfigured("The setting program names something that is not the gatehouse program."));
			this.#child.kill();
			return;
		}
		const { id = 0, result, error } = reply;
		if (error) this.#waiting.get(id)?.reject(explainRefusal(error));
		else this.#waiting.get(id)?.resolve(result);
		this.#waiting.delete(id);
	}

	/**
	 * @param {number | null} status
	 * @param {string | null} signal
	 */
	#explainExit(status, signal) {
		if (status === USAGE_ERROR) {
			const [complaint = ""] = this.#complaint.replace(/^error: /, "").split("\n\n");
			return notConfigured(`The gatehouse program refuses its settings: ${complaint.replace(/\s+/g, " ").trim()}.`);
		}
		return new ToolError(
			"UNREACHABLE",
			`The gatehouse program ended (${signal ?? `exit code ${status}`}), and the next call starts it again. ` +
				"If this call was to change something, look whether it did.",
		);
	}

	/** @param {ToolError} why */
	#end(why) {
		this.#ending ??= why;
		for (const { reject } of this.#waiting.values()) reject(this.#ending);
		this.#waiting.clear();
		this.#child.stdin.end();
	}
}

/** @param {NonNullable<Reply["error"]>} error */
function explainRefusal({ code, message }) {
	// Every request from here is well formed, so only its length can make it invalid.
	if (code !== INVALID_REQUEST) return new ToolError("INTERNAL", message);
	return new ToolError("TOO_LARGE", "The call is far larger than maxTextBytes and maxAttachmentBytes allow.");
}

/**
 * @param {string} line
 * @returns {Reply | undefined}
 */
function parseReply(line) {
	try {
		/** @type {unknown} */
		const reply = JSON.parse(line);
		return reply && typeof reply === "object" ? reply : undefined;
	} catch {
		return undefined;
	}
}

/**
 * @param {Promise<unknown>} work
 * @param {AbortSignal} signal
 * @returns {Promise<unknown>}
 */
function unlessCancelled(work, signal) {
	return new Promise((resolve, reject) => {
		const cancel = () => reject(cancelled());
		if (signal.aborted) cancel();
		signal.addEventListener("abort", cancel);
		void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", cancel));
	});
}
