// The core's tools, as DSH wants them defined.
import { approve, checkMayWrite } from "./approval.js";
import { ToolError } from "./error.js";
import { REFERENCE_PARAMETERS, withImageBytes, withImageReference } from "./images.js";

/** @import { CoreTool } from "./catalog.js" */
/** @import { Core, Result } from "./core.js" */
/** @import { Context, Execution, Fields, ImageReference, ToolDefinition } from "./dsh.js" */

/**
 * A value is the result's fields, and in `rendered` the text for the model.
 * @type {ToolDefinition["output"]}
 */
export const OUTPUT = {
	schema: { type: "object", additionalProperties: true },
	render: (_, { rendered, attachment }) => [
		{ type: "text", text: String(rendered) },
		...(attachment ? [{ type: "image", attachment: /** @type {ImageReference} */ (attachment) }] : []),
	],
};

/** @param {CoreTool} tool */
function parametersOf({ name, inputSchema }) {
	if (name !== "obsidian_attachment_add") return inputSchema;
	const kept = Object.entries(inputSchema.properties).filter(([key]) => key !== "base64");
	return { ...inputSchema, properties: { ...Object.fromEntries(kept), ...REFERENCE_PARAMETERS } };
}

/**
 * obsidian_status explains a bad set-up instead of failing on it.
 * @param {unknown} error
 * @returns {Result}
 */
function statusAfter(error) {
	if (!(error instanceof ToolError && error.code === "NOT_CONFIGURED")) throw error;
	const fields = { configured: false, channel: "none", companion: false, capabilities: [], detail: error.message };
	return { fields, text: JSON.stringify(fields) };
}

/**
 * @param {Context} ctx
 * @param {Core} core
 * @param {Execution} execution
 * @param {Fields} args
 * @returns {Promise<Result>}
 */
async function carryOut(ctx, core, execution, args) {
	const call = (given = args) => core.call(execution, given, (assessment) => approve(ctx, execution, assessment));
	switch (execution.name) {
		case "obsidian_status":
			return call().catch(statusAfter);
		case "obsidian_attachment_add":
			return call(await withImageBytes(ctx, execution, args));
		case "obsidian_attachment_read":
			return withImageReference(ctx, await call());
		default:
			return call();
	}
}

/**
 * @param {Context} ctx
 * @param {Core} core
 * @param {CoreTool} tool
 * @returns {ToolDefinition}
 */
export function defineTool(ctx, core, tool) {
	const onlyReads = tool.annotations.readOnlyHint;
	return {
		name: tool.name,
		description: tool.description,
		parameters: parametersOf(tool),
		output: OUTPUT,
		isConcurrencySafe: () => onlyReads && tool.name !== "obsidian_open",
		async execute(args, execution) {
			if (!onlyReads) checkMayWrite(ctx, execution);
			const { fields, text } = await carryOut(ctx, core, execution, args);
			return { ...fields, rendered: text };
		},
	};
}
