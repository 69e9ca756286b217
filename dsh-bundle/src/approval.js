// The core says what needs approval. This puts it to the owner through DSH, within DSH's permission preset.
import { cancelled, ToolError } from "./error.js";

/** @import { Assessment } from "./core.js" */
/** @import { Context, Execution } from "./dsh.js" */

/** DSH's page runs the lines of a reason together, so each mark has to show where a line starts. */
const MARKS = { same: "[=] ", added: "[+] ", removed: "[-] ", gap: "[…]" };
const MOST_LINES = 60;
const LONGEST_LINE = 300;

/**
 * @param {Context} ctx
 * @param {Execution} execution
 */
export const sandboxMode = (ctx, { agent }) => ctx.get("sandboxPolicy")?.resolve({ session: agent.session }).mode;

/**
 * DSH's sandbox does not reach a plugin's tools.
 * @param {Context} ctx
 * @param {Execution} execution
 */
export function checkMayWrite(ctx, execution) {
	if (sandboxMode(ctx, execution) !== "read-only") return;
	throw new ToolError("DENIED", `${execution.name} changes things, and this session's permission is read-only.`);
}

/** @param {string} text */
function shortened(text) {
	const letters = [...text];
	const left = letters.length - LONGEST_LINE;
	return left > 0 ? `${letters.slice(0, LONGEST_LINE).join("")}… [${left} more characters]` : text;
}

/**
 * DSH shows the owner this text and not the call's arguments.
 * @param {Assessment} assessment
 */
export function reasonFor({ action, warning, changes }) {
	const lines = changes ?? [];
	const shown = lines.slice(0, MOST_LINES).map(({ kind, text }) => MARKS[kind] + shortened(text));
	const left = (/** @type {string} */ kind) => lines.slice(MOST_LINES).filter((line) => line.kind === kind).length;
	const [added, removed] = [left("added"), left("removed")];
	const rest = added + removed > 0 && `[Not shown: ${added} more lines added, ${removed} removed]`;
	return [`${action}.`, warning, ...shown, rest].filter(Boolean).join("\n");
}

/**
 * Throws unless the owner allows it.
 * @param {Context} ctx
 * @param {Execution} execution
 * @param {string} reason For the owner.
 * @param {string} why For the model, if it is refused.
 */
export async function askOwner(ctx, { agent, name: toolName, callId, signal }, reason, why) {
	const approval = ctx.get("approval");
	if (approval?.effectivePolicy?.(agent.session) === "never") {
		const who = agent.session.header.origin === "subagent" ? "a subagent" : "this permission mode";
		throw new ToolError("DENIED", `${why} That needs the user's approval, and ${who} cannot ask for it.`);
	}
	const outcome = await approval?.request({ agent, toolName, callId, reason, signal });
	if (outcome === "allowed-once") return;
	if (outcome === "cancelled") throw cancelled();
	const ending = outcome === "rejected" ? "The user did not allow it." : "Nobody is there to allow it.";
	throw new ToolError("DENIED", `${why} ${ending}`);
}

/**
 * Throws unless the call may go ahead. It asks from inside the tool, since another plugin can skip a pre-execute hook.
 * @param {Context} ctx
 * @param {Execution} execution
 * @param {Assessment} assessment
 */
export async function approve(ctx, execution, assessment) {
	// DSH's preset for full access rejects every ask. Undo reaches neither a command nor what written code goes on to do.
	const hasFullAccess = sandboxMode(ctx, execution) === "danger-full-access";
	if (hasFullAccess && execution.name !== "obsidian_command" && !assessment.warning) return;
	await askOwner(ctx, execution, reasonFor(assessment), `${assessment.action}.`);
}
