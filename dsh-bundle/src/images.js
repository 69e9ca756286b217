// The core takes and gives images as base64. DSH keeps them in a store, and passes references around.
import { posix } from "node:path";
import { ToolError } from "./error.js";

/** @import { Result } from "./core.js" */
/** @import { Block, Context, Execution, Fields, ImageReference } from "./dsh.js" */

const NOT_NEEDED = "Not needed: attachment_id is enough.";

export const REFERENCE_PARAMETERS = {
	attachment_id: {
		type: "string",
		description: "An image in this conversation, if there is no source_path: its id, which starts with sha256:",
	},
	bytes: { type: "number", description: NOT_NEEDED },
	width: { type: "number", description: NOT_NEEDED },
	height: { type: "number", description: NOT_NEEDED },
};

/** @param {Context} ctx */
function imageStore(ctx) {
	const store = ctx.get("attachments");
	if (!store) throw new ToolError("UNSUPPORTED", "This DSH profile has no image store.");
	return store;
}

/**
 * @param {string} code
 * @returns {(error: Error) => never}
 */
const failAs = (code) => (error) => {
	throw new ToolError(code, `DSH's image store says: ${error.message}`);
};

/**
 * @param {{ content?: Block[] }} holder
 * @returns {ImageReference[]}
 */
function imagesIn({ content = [] }) {
	return content.flatMap((block) =>
		block.type === "image" && block.attachment ? [block.attachment] : imagesIn(block),
	);
}

/**
 * Gives the core's arguments for obsidian_attachment_add. The reference is taken from the conversation: a model is
 * told only the id, and must not reach another session's images.
 * @param {Context} ctx
 * @param {Execution} execution
 * @param {Fields} args
 * @returns {Promise<Fields>}
 */
export async function withImageBytes(ctx, { agent, signal }, args) {
	const rest = Object.fromEntries(Object.entries(args).filter(([key]) => !Object.hasOwn(REFERENCE_PARAMETERS, key)));
	if (args.source_path || args.base64) return rest;
	if (!args.attachment_id) throw new ToolError("INVALID_ARGUMENT", "Give either source_path or attachment_id.");

	const images = agent.session.deriveMessages().flatMap(imagesIn);
	const image = images.find(({ attachmentId }) => attachmentId === args.attachment_id);
	if (!image) {
		const known = [...new Set(images.map(({ attachmentId }) => attachmentId))].join(", ") || "none";
		throw new ToolError("NOT_FOUND", `No image in this conversation has that id. Its images: ${known}.`);
	}
	const { data } = await imageStore(ctx).readImage(image, signal).catch(failAs("IO"));
	// DSH may have converted the image, so the core chooses the extension.
	const name = rest.display_name || posix.parse(image.name ?? "").name.replace(/[^\p{L}\p{N}\p{M} _-]/gu, "-");
	return { ...rest, display_name: name, media_type: image.mediaType, base64: Buffer.from(data).toString("base64") };
}

/**
 * Gives the result of obsidian_attachment_read, with a reference in place of the image.
 * @param {Context} ctx
 * @param {Result} result
 * @returns {Promise<Result>}
 */
export async function withImageReference(ctx, { fields, image }) {
	const stored = image && {
		data: Buffer.from(image.data, "base64"),
		mediaType: image.mimeType,
		name: posix.basename(String(fields.path)),
	};
	const attachment = stored ? await imageStore(ctx).saveImage(stored).catch(failAs("INVALID_ARGUMENT")) : null;
	return { fields: { ...fields, attachment }, text: JSON.stringify({ ...fields, attachment }) };
}
