// As much of the protocol of `dsh web` as it takes to play the user.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { WebSocket } from "ws";
import { until } from "./until.js";

export class Client {
	#origin;
	#cookie;
	#socket;
	#streams = new Map();
	#events;

	/** @param {string} address As DSH prints it. */
	static async connect(address) {
		const client = new Client();
		await client.#connect(address);
		return client;
	}

	async #connect(address) {
		this.#origin = new URL(address).origin;
		this.#cookie = (await fetch(address, { redirect: "manual" })).headers.get("set-cookie").split(";")[0];
		const mux = `${this.#origin.replace("http", "ws")}/api/remote.mux`;
		this.#socket = new WebSocket(mux, { headers: { cookie: this.#cookie } });
		this.#socket.addEventListener("message", ({ data }) => {
			const frame = JSON.parse(data);
			this.#streams.get(frame.streamId).push(frame.value ?? frame);
		});
		await once(this.#socket, "open");
		this.#events = await this.follow("$events", {});
	}

	async call(method, args) {
		const response = await fetch(`${this.#origin}/api/${method}`, {
			method: "POST",
			headers: { cookie: this.#cookie, "content-type": "application/json" },
			body: JSON.stringify({ type: "client-request", rpcId: randomUUID(), method, payload: { args } }),
		});
		assert.equal(response.status, 200, method);
		const { result } = await response.json();
		assert(result.ok, `${method}: ${JSON.stringify(result.error)}`);
		return result.value;
	}

	/** Gives a list that grows with the stream's items, once it has the first. */
	async follow(endpoint, args) {
		const [streamId, items] = [randomUUID(), []];
		this.#streams.set(streamId, items);
		this.#socket.send(JSON.stringify({ type: "open", streamId, endpoint, payload: { args } }));
		assert.notEqual((await until(endpoint, () => items[0])).type, "error", JSON.stringify(items[0]));
		return items;
	}

	/** Takes the session's next request for approval, if one has come. */
	takeApproval(sessionId) {
		const index = this.#events.findIndex(({ event, agentId }) => event === "approval/request" && agentId === sessionId);
		if (index < 0) return undefined;
		const [{ eventId, request }] = this.#events.splice(index, 1);
		const { clientId } = this.#events[0];
		const answer = (value) => this.call("$events/result", { clientId, eventId, outcome: { kind: "result", value } });
		return { ...request, answer };
	}

	close() {
		this.#socket.close();
	}
}
