// The socket on which agents' processes reach this vault, and the private file that tells them where it is.
import { FileSystemAdapter, Notice, Platform } from "obsidian";
import { messageOf } from "../core/errors.ts";
import { nodeModule, type Socket } from "../host/node.ts";
import type { Services } from "../services.ts";
import { AgentCalls } from "./calls.ts";
import { converse, randomHex } from "./conversation.ts";

const OWNER_ONLY_FOLDER = 0o700;
const OWNER_ONLY_FILE = 0o600;

/** Gives the function that closes the link again, or nothing on a device that has no sockets. */
async function listen(services: Services): Promise<(() => Promise<void>) | undefined> {
	const { app, core } = services;
	const [fs, net, os] = [nodeModule("fs")?.promises, nodeModule("net"), nodeModule("os")];
	const { adapter } = app.vault;
	if (!fs || !net || !os || !(adapter instanceof FileSystemAdapter)) return;
	const link = core.query("describeLink", {
		realPath: await fs.realpath(adapter.getBasePath()),
		home: os.homedir(),
		chosenFolder: nodeModule("process")?.env.GATEHOUSE_HOME,
		isWindows: Platform.isWin,
		isLinux: Platform.isLinux,
		token: randomHex(),
		nonce: randomHex(),
	});
	const { folder, addressFile, address } = link;
	await fs.mkdir(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
	await fs.chmod(folder, OWNER_ONLY_FOLDER);
	const leftOver = (await fs.readdir(folder)).filter((name) => name.startsWith(link.key));
	await Promise.all(leftOver.map((name) => fs.rm(`${folder}/${name}`, { force: true })));

	const calls = new AgentCalls(services);
	const sockets = new Set<Socket>();
	const server = net.createServer((socket) => {
		sockets.add(socket);
		socket.on("close", () => sockets.delete(socket));
		converse(socket, link, core, calls);
	});
	const close = async (): Promise<void> => {
		// This removes the socket's file too.
		server.close();
		for (const socket of sockets) socket.destroy();
		// After a reload, the file may already be the next link's.
		if ((await fs.readFile(addressFile, "utf8")) === address) await fs.rm(addressFile, { force: true });
	};
	try {
		await new Promise<void>((resolve, reject) => {
			server.on("error", reject);
			server.listen(link.socket, resolve);
		});
		if (!Platform.isWin) await fs.chmod(link.socket, OWNER_ONLY_FILE);
		await fs.writeFile(`${addressFile}.new`, address, { mode: OWNER_ONLY_FILE });
		await fs.rename(`${addressFile}.new`, addressFile);
	} catch (error) {
		server.close();
		throw error;
	}
	return close;
}

export function openLink(services: Services): void {
	const opened = listen(services).catch((error: unknown) => {
		const effect = "Agents cannot reach this window, and will work on the vault's files as if Obsidian were closed.";
		new Notice(`Gatehouse: ${effect} ${messageOf(error)}`, 0);
	});
	// An address that stays behind leads to no socket, which agents take as Obsidian being closed.
	services.plugin.register(() => void opened.then((close) => close?.()).catch(() => undefined));
}
