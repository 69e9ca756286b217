// The Node end of page/agent-link.js: real files and sockets, confined to one temporary folder.
import { once } from "node:events";
import { existsSync, promises as fs, renameSync } from "node:fs";
import { createServer } from "node:net";
import { resolve, sep } from "node:path";

export class AgentLink {
	/** All that went over the sockets, in either direction. */
	wire = [];
	#home;
	#page;
	#mirror;
	#servers = new Map();
	#sockets = new Map();
	#lastSocket = 0;
	#lastStep = Promise.resolve();

	constructor(home, page, mirror) {
		this.#home = home;
		this.#page = page;
		this.#mirror = mirror;
	}

	operations = {
		realpath: (path) => fs.realpath(path),
		privateFile: ({ call, args: [path, ...rest] }) =>
			this.#inTurn(() => fs[call](this.#confined(path), ...(call === "rename" ? [this.#confined(rest[0])] : rest))),
		listen: async ({ id, path }) => {
			const server = createServer((socket) => this.#accept(id, socket));
			await once(server.listen(this.#confined(path)), "listening");
			this.#servers.set(id, server);
		},
		closeServer: (id) => {
			this.#servers.get(id)?.close();
			this.#servers.delete(id);
		},
		socketWrite: ({ id, text }) => this.#inTurn(() => this.#send(id, "write", text)),
		socketEnd: ({ id, text }) => this.sync().then(() => this.#send(id, "end", text)),
		socketDestroy: (id) => this.#inTurn(() => void this.#sockets.get(id)?.destroy()),
	};

	sync() {
		return this.#inTurn(() => this.#mirror.sync());
	}

	/** As when the app's process dies: a socket that was still open stays behind, with nobody listening. */
	async die() {
		await this.#lastStep;
		for (const server of this.#servers.values()) {
			const path = server.address();
			const isThere = existsSync(path);
			if (isThere) renameSync(path, `${path}.kept`);
			server.close();
			if (isThere) renameSync(`${path}.kept`, path);
		}
		for (const socket of this.#sockets.values()) socket.removeAllListeners("close").destroy();
		this.#servers.clear();
		this.#sockets.clear();
	}

	#accept(serverId, socket) {
		const id = `socket-${++this.#lastSocket}`;
		// The page may have gone meanwhile.
		const tell = (...call) =>
			this.#inTurn(() => this.#page.evaluate((call) => window.callFromNode(...call), call)).catch(() =>
				socket.destroy(),
			);
		this.#sockets.set(id, socket);
		this.sync().catch(() => socket.destroy());
		void tell(serverId, "connection", [id]);
		socket.setEncoding("utf8").on("error", () => socket.destroy());
		socket.on("data", (text) => {
			this.wire.push(text);
			void tell(id, "data", [text]);
		});
		socket.on("close", () => {
			this.#sockets.delete(id);
			void tell(id, "close", []);
		});
	}

	#send(id, call, text) {
		this.wire.push(text);
		this.#sockets.get(id)?.[call](text);
	}

	#inTurn(step) {
		const outcome = this.#lastStep.then(step);
		this.#lastStep = outcome.catch(() => {});
		return outcome;
	}

	#confined(path) {
		if (!`${resolve(path)}${sep}`.startsWith(this.#home + sep))
			throw new Error(`The test host refuses to touch ${path}.`);
		return path;
	}
}
