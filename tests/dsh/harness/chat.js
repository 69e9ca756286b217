// One DSH session, as its user and its model see it.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { script } from "./model.js";
import { until } from "./until.js";

export class Chat {
	#client;
	#model;
	#items;

	/** Makes a session in the folder `cwd`, or takes up the one with `id`. */
	static async open(client, model, { cwd, id }) {
		const chat = new Chat();
		[chat.#client, chat.#model] = [client, model];
		chat.id = id ?? (await client.call("session/create", { request: { cwd } })).sessionId;
		chat.#items = await client.follow("session/follow", {
			request: { address: { kind: "session", sessionId: chat.id } },
		});
		return chat;
	}

	async setPermission(preset) {
		const args = { agentId: this.id, line: `/permission ${preset}`, submittedAttachments: [] };
		assert.equal((await this.#client.call("commands/execute", args)).result.kind, "success");
	}

	/** The data of the session's events of one type, since it was opened. */
	events(type, start = 0) {
		return this.#items.slice(start).flatMap(({ event }) => (event?.type === type ? [event.data] : []));
	}

	cancel() {
		return this.#client.call("session/cancel", { request: { sessionId: this.id } });
	}

	/**
	 * Runs one turn, in which the model takes `steps`.
	 * `onAsk` gives the user's answer to a request for approval, or nothing to leave it open.
	 */
	async say(text, steps = [], { attachments = [], onAsk = () => "rejected" } = {}) {
		const [start, requestId, asks] = [this.#items.length, randomUUID(), []];
		const content = [{ type: "text", text: `${text} ${script(steps)} ${requestId}` }, ...attachments];
		await this.#client.call("session/prompt", { request: { requestId, sessionId: this.id, mode: "queue", content } });

		const events = (type) => this.events(type, start);
		const { reason } = await until("the end of the turn", async () => {
			const ask = this.#client.takeApproval(this.id);
			if (!ask) return events("turn/end")[0];
			asks.push(ask.reason);
			const answer = await onAsk(ask);
			if (answer) await ask.answer(answer);
		});
		assert.notEqual(reason.kind, "error", JSON.stringify(reason));
		return {
			ending: reason.kind,
			asks,
			results: events("tool/result").map(({ message: { content, isError } }) => ({
				content,
				isError,
				text: content[0].text,
			})),
			requests: this.#model.requests.filter(
				({ tools, messages }) => tools && JSON.stringify(messages).includes(requestId),
			),
		};
	}
}
