// The socket on which agents' processes reach this vault. It only carries lines: `src/agent/link.rs` is the protocol.
import { apiVersion, FileSystemAdapter, Platform } from "obsidian";
import { nodeModule, type Socket } from "../host/node.ts";
import type { Services } from "../services.ts";
import type { AgentCalls } from "./calls.ts";

/** A client that has not proved itself by then is dropped. */
const GREETING_MS = 10_000;
const OWNER_ONLY_FOLDER = 0o700;
const OWNER_ONLY_FILE = 0o600;

const randomHex = (): string =>
	Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Gives a function that waits for the next line, of at most this many characters. */
function linesOf(socket: Socket): (most: number) => Promise<string> {
	let buffer = "";
	let isClosed = false;
	let limit = 0;
	let wake = (): void => undefined;
	socket.setEncoding("utf8");
	socket.on("data", (text) => {
		buffer += text;
		if (text.includes("\n")) wake();
		// One more piece than allowed can come with the line before.
		if (buffer.length - text.length > limit) socket.destroy();
	});
	socket.on("close", () => {
		isClosed = true;
		wake();
	});
	return async (most) => {
		limit = most;
		while (!buffer.includes("\n")) {
			if (isClosed) throw new Error("The connection has closed.");
			await new Promise<void>((resolve) => (wake = resolve));
		}
		const line = buffer.slice(0, buffer.indexOf("\n"));
		buffer = buffer.slice(line.length + 1);
		return line;
	};
}

export async function openLink({ app, plugin, core }: Services, calls: AgentCalls): Promise<void> {
	const [fs, net, os, process] = [nodeModule("fs"), nodeModule("net"), nodeModule("os"), nodeModule("process")];
	const { adapter } = app.vault;
	if (!fs || !net || !os || !process || !(adapter instanceof FileSystemAdapter)) return;
	const link = core.query("describeLink", fs.realpathSync.native(adapter.getBasePath()), !Platform.isLinux);
	const folder = process.env.GATEHOUSE_HOME ?? `${os.homedir()}/.gatehouse`;
	const addressFile = `${folder}/${link.key}.json`;
	const token = randomHex();
	// A new name each time, so that neither a socket left by a crash nor a squatter can be in the way.
	const name = `${link.key}-${randomHex().slice(0, 8)}`;
	const path = Platform.isWin ? `\\\\.\\pipe\\gatehouse-${name}` : `${folder}/${name}.sock`;
	const versions = { pluginVersion: plugin.manifest.version, obsidianVersion: apiVersion };

	async function converse(socket: Socket, closed: AbortSignal): Promise<void> {
		const nextLine = linesOf(socket);
		const timer = window.setTimeout(() => socket.destroy(), GREETING_MS);
		closed.addEventListener("abort", () => window.clearTimeout(timer));
		const [handshake, welcome] = core.query("welcome", token, randomHex(), await nextLine(link.mostGreetingBytes));
		socket.write(`${JSON.stringify(welcome)}\n`);
		core.query("checkProof", handshake, await nextLine(link.mostGreetingBytes));
		window.clearTimeout(timer);
		const response = await calls.answer(await nextLine(link.mostMessageBytes), versions, closed);
		socket.end(`${JSON.stringify(response)}\n`);
	}

	const sockets = new Set<Socket>();
	const server = net.createServer((socket) => {
		const closed = new AbortController();
		sockets.add(socket);
		socket.on("error", () => socket.destroy());
		socket.on("close", () => {
			sockets.delete(socket);
			closed.abort();
		});
		converse(socket, closed.signal).catch(() => socket.destroy());
	});
	let isOpen = true;
	const removeFiles = (): void => {
		for (const file of fs.readdirSync(folder, { withFileTypes: true }).filter((it) => it.name.startsWith(link.key))) {
			fs.rmSync(`${folder}/${file.name}`, { force: true });
		}
	};
	fs.mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
	fs.chmodSync(folder, OWNER_ONLY_FOLDER);
	removeFiles();
	plugin.register(() => {
		isOpen = false;
		server.close();
		for (const socket of sockets) socket.destroy();
		removeFiles();
	});

	await new Promise<void>((resolve, reject) => {
		server.on("error", reject);
		server.listen(path, resolve);
	});
	if (!isOpen) return;
	if (!Platform.isWin) fs.chmodSync(path, OWNER_ONLY_FILE);
	const address = JSON.stringify({ version: link.version, socket: path, token });
	fs.writeFileSync(`${addressFile}.new`, address, { mode: OWNER_ONLY_FILE });
	fs.renameSync(`${addressFile}.new`, addressFile);
}
