// Surrounds each tool call, and asks the owner where the app says so.
import { AsyncLocalStorage } from "node:async_hooks";
import { askOwner, reasonFor, sandboxMode } from "../approval.js";
import { equipped } from "../equipped.js";
import { cancelled } from "../error.js";
import { spelled } from "./routes.js";
import { search } from "./searches.js";
import { occasionOf } from "./turns.js";

/** @import { Assessment } from "../core.js" */
/** @import { Ask, Execution, Fields, GuardContext, ToolResult } from "../dsh.js" */
/** @import { Sight, Vault } from "./vault.js" */

/**
 * @typedef {object} Call
 * @property {Execution} execution
 * @property {Map<string, Promise<Sight>>} [sights] Only in a file tool: the answer for each path that it has used.
 * @property {string} [escalation] The ask that DSH is about to make, if ours may stand for it.
 * @property {boolean} [isEscalationAllowed]
 * @property {string} [approved] The token of the change that the owner has allowed.
 */

export class Calls {
	#ctx;
	#vault;
	/** @type {AsyncLocalStorage<Call | undefined>} */
	#running = new AsyncLocalStorage();
	/** @type {Map<string, number>} The last turn of each session in which the app has answered. */
	#guardedTurns = new Map();

	/**
	 * @param {GuardContext} ctx
	 * @param {Vault} vault
	 */
	constructor(ctx, vault) {
		this.#ctx = ctx;
		this.#vault = vault;
	}

	get current() {
		return this.#running.getStore();
	}

	/**
	 * @param {Execution} execution
	 * @param {() => Promise<ToolResult>} next
	 */
	async run(execution, next) {
		const verdict = await this.#judge(execution);
		if (!verdict) return this.#running.run(undefined, next);
		const { agent, arguments: args, name } = execution;
		/** @type {Call} */
		const call = { execution, escalation: this.#escalationOf(execution) };
		if (verdict.ask) await this.#ask(call, verdict.ask);
		if (verdict.reach === "files") call.sights = new Map();
		if (call.escalation && (name === "write" || name === "edit")) await this.#foresee(call);
		call.escalation = call.isEscalationAllowed ? call.escalation : undefined;

		// Work that outlives the tool still finds this call, and must not go by its answers.
		const run = () => this.#running.run(call, next).finally(() => (call.sights = undefined));
		return verdict.reach === "search" ? search(this.#vault, await this.#folderOf(agent), args, run) : run();
	}

	/**
	 * Whether the owner has just allowed this very ask, as a part of ours.
	 * @param {Ask} ask
	 */
	wasAllowed({ callId, reason }) {
		const call = this.current;
		return Boolean(call?.isEscalationAllowed && call.execution.callId === callId && call.escalation === reason);
	}

	/**
	 * Has the app make a change in the vault, once the owner has allowed what is dangerous in it.
	 * @param {Call} call
	 * @param {{ tool: string, arguments: Fields }} change
	 */
	async change(call, change) {
		const occasion = occasionOf(this.#ctx, call.execution.agent.session);
		for (;;) {
			if (call.execution.signal.aborted) throw cancelled();
			const { ask, revision } = await this.#vault.change({ ...change, ...occasion, approved: call.approved });
			if (!ask) return revision;
			await this.#approve(call, ask);
		}
	}

	/**
	 * Undefined where the guard stands aside, which it never does in a turn that began under it.
	 * @param {Execution} execution
	 */
	async #judge(execution) {
		const { agent, arguments: args, name, signal } = execution;
		const script = typeof args?.script === "string" ? args.script : undefined;
		const tool = { name, script, sandbox: sandboxMode(this.#ctx, execution), hasBundle: equipped.has(agent) };
		const turn = this.#vault.onlyWhileOpen ? occasionOf(this.#ctx, agent.session).turn : undefined;
		try {
			const verdict = await this.#vault.judgeTool(tool, signal);
			if (turn) this.#guardedTurns.set(turn.session, turn.number);
			return verdict;
		} catch (error) {
			const wasGuarded = turn && this.#guardedTurns.get(turn.session) === turn.number;
			if (wasGuarded || !this.#vault.standsAsideAfter(error)) throw error;
			return undefined;
		}
	}

	/** @param {Execution["agent"]} agent */
	async #folderOf(agent) {
		return (await this.#ctx.get("workingDirectory")?.ensure(agent)) ?? agent.session.header.cwd ?? process.cwd();
	}

	/**
	 * In DSH's words. Should they change, DSH asks a second time.
	 * @param {Execution} execution
	 */
	#escalationOf(execution) {
		const { sandbox_permissions: mode, justification } = execution.arguments ?? {};
		if (typeof mode !== "string" || typeof justification !== "string") return undefined;
		return mode === sandboxMode(this.#ctx, execution) ? undefined : `escalate sandbox to ${mode}: ${justification}`;
	}

	/**
	 * DSH asks to widen its sandbox before it looks at the path. The owner should not be asked about a write that will
	 * be refused, nor twice about one that is dangerous.
	 * @param {Call} call
	 */
	async #foresee(call) {
		const { agent, arguments: args, name: tool } = call.execution;
		const { file_path: file, content, old_string, new_string, replace_all } = args;
		const path = typeof file === "string" && (await this.#vault.claim(spelled(await this.#folderOf(agent), file)));
		if (!path) return;
		const texts = tool === "write" ? { content } : { old_string, new_string, replace_all };
		const { ask } = await this.#vault.change({ tool, arguments: { path, ...texts } });
		if (ask) await this.#approve(call, ask);
	}

	/**
	 * @param {Call} call
	 * @param {Assessment} assessment
	 */
	async #approve(call, assessment) {
		await this.#ask(call, reasonFor(assessment), assessment.warning ?? assessment.action);
		call.approved = assessment.token;
	}

	/**
	 * Throws unless the owner allows it.
	 * @param {Call} call
	 * @param {string} question
	 */
	async #ask(call, question, why = question) {
		await askOwner(this.#ctx, call.execution, [question, call.escalation].filter(Boolean).join("\n"), why);
		call.isEscalationAllowed = call.escalation !== undefined;
	}
}
