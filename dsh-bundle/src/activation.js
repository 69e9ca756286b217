// Which agents have the tools.
import { CORE_TOOLS, GUIDANCE } from "./catalog.js";
import { Core } from "./core.js";
import { equipped } from "./equipped.js";
import { coreCommand } from "./settings.js";
import { defineTool } from "./tools.js";

/** @import { Agent, Context, Dispose } from "./dsh.js" */
/** @import { Settings } from "./settings.js" */

/** Among the sections that DSH's own tools add. */
const SECTION_ORDER = 150;

export class Activation {
	#ctx;
	#settings;
	/** @type {Map<Agent, Dispose[]>} */
	#agents = new Map();

	/**
	 * @param {Context} ctx
	 * @param {Settings} settings
	 */
	constructor(ctx, settings) {
		this.#ctx = ctx;
		this.#settings = settings;
	}

	/** @param {Agent} agent */
	isOn(agent) {
		return this.#agents.has(agent);
	}

	/**
	 * Synchronous, so that the tools are in the request that is about to be made.
	 * @param {Agent} agent
	 */
	turnOn(agent) {
		if (this.isOn(agent)) return;
		const core = new Core(() => coreCommand(this.#settings, agent.session.header.cwd));
		/** @type {Dispose[]} */
		const disposers = [() => core.stop()];
		this.#agents.set(agent, disposers);
		for (const tool of CORE_TOOLS) disposers.push(agent.ctx.tools.register(defineTool(this.#ctx, core, tool)));
		disposers.push(agent.ctx.systemPrompt.section({ name: "tool:obsidian", order: SECTION_ORDER, text: GUIDANCE }));
		equipped.add(agent);
		disposers.push(() => equipped.delete(agent));
	}

	/** @param {Agent} agent */
	turnOff(agent) {
		for (const dispose of this.#agents.get(agent) ?? []) dispose();
		this.#agents.delete(agent);
	}

	turnAllOff() {
		for (const agent of this.#agents.keys()) this.turnOff(agent);
	}
}
