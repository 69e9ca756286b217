// A model that follows a script carried in the prompt, so that its replies depend on no order of arrival.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const SCRIPT = /<script:([0-9a-f]*)>/;

/**
 * To be put into a prompt. It is in hex, so that no word of it can be taken for the user's.
 * @param {({ text: string } | { tool: string, args?: unknown })[]} steps One for each request. Then the turn ends.
 */
export function script(steps) {
	return `<script:${Buffer.from(JSON.stringify(steps)).toString("hex")}>`;
}

export function blocksOf({ content }) {
	return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

function scriptIn(message) {
	if (message.role !== "user") return undefined;
	const found = blocksOf(message).map((block) => SCRIPT.exec(block.text ?? ""));
	return found.findLast(Boolean)?.[1];
}

/** A request without tools asks for the session's title. */
function nextStep({ messages, tools }) {
	const start = messages.findLastIndex((message) => scriptIn(message) !== undefined);
	if (!tools?.length || start < 0) return { text: "A title" };
	const steps = JSON.parse(Buffer.from(scriptIn(messages[start]), "hex").toString());
	return steps[messages.slice(start).filter(({ role }) => role === "assistant").length] ?? { text: "Done." };
}

function eventsFor({ text, tool, args = {} }, number) {
	const [block, delta] = tool
		? [
				{ type: "tool_use", id: `call_${number}`, name: tool, input: {} },
				{ type: "input_json_delta", partial_json: JSON.stringify(args) },
			]
		: [
				{ type: "text", text: "" },
				{ type: "text_delta", text },
			];
	const usage = { input_tokens: 1, output_tokens: 1 };
	return [
		{
			type: "message_start",
			message: { id: `message_${number}`, type: "message", role: "assistant", content: [], usage },
		},
		{ type: "content_block_start", index: 0, content_block: block },
		{ type: "content_block_delta", index: 0, delta },
		{ type: "content_block_stop", index: 0 },
		{ type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
		{ type: "message_stop" },
	];
}

/** `requests` collects the body of every request for a reply. */
export async function startModel() {
	const requests = [];
	const server = createServer(async (request, response) => {
		// DSH first tries to upload an image, and sends it inline when that fails.
		if (!request.url.endsWith("/messages")) return request.resume().on("end", () => response.writeHead(404).end());
		const body = await json(request).catch(() => undefined);
		if (!body) return response.destroy();
		const events = eventsFor(nextStep(body), requests.push(body));
		response.writeHead(200, { "content-type": "text/event-stream" });
		response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
	});
	await once(server.listen(0, "127.0.0.1"), "listening");
	return {
		url: `http://127.0.0.1:${server.address().port}`,
		requests,
		close() {
			server.close();
			server.closeAllConnections();
		},
	};
}
