// One connection from an agent's process. It only carries lines: `src/agent/link.rs` is the protocol.
import type { Core } from "../core/core.ts";
import type { Link } from "../core/protocol.ts";
import type { Socket } from "../host/node.ts";
import type { AgentCalls } from "./calls.ts";

/** A client that has not proved itself by then is dropped. */
const GREETING_MS = 10_000;

export const randomHex = (): string =>
	Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Yields how long the next line may be, and is resumed with that line. */
type Reader = Generator<number, void, string>;

/** Without any waiting, so that each limit is in force before the next piece arrives. */
function feedLines(socket: Socket, reader: Reader): void {
	let wanted = reader.next();
	let line = "";
	socket.setEncoding("utf8");
	socket.on("data", (text) => {
		try {
			for (const [index, piece] of text.split("\n").entries()) {
				if (index > 0) [wanted, line] = [reader.next(line), ""];
				line += piece;
				if (line.length > (wanted.value ?? 0)) return socket.destroy();
			}
		} catch {
			// Whoever does not follow the protocol is told nothing.
			socket.destroy();
		}
	});
}

export function converse(socket: Socket, link: Link, core: Core, calls: AgentCalls): void {
	const closed = new AbortController();
	const timer = window.setTimeout(() => socket.destroy(), GREETING_MS);
	socket.on("error", () => socket.destroy());
	socket.on("close", () => {
		window.clearTimeout(timer);
		closed.abort();
	});

	function* read(): Reader {
		const [handshake, welcome] = core.query("welcome", link.token, randomHex(), yield link.mostGreetingBytes);
		socket.write(`${JSON.stringify(welcome)}\n`);
		core.query("checkProof", handshake, yield link.mostGreetingBytes);
		window.clearTimeout(timer);
		calls.answer(yield link.mostMessageBytes, closed.signal).then(
			(response) => socket.end(`${JSON.stringify(response)}\n`),
			() => socket.destroy(),
		);
	}
	feedLines(socket, read());
}
