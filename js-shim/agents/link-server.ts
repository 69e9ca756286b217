// The socket on which agents' processes reach this vault, and the private file that tells them where it is.
import { FileSystemAdapter, Notice, Platform } from "obsidian";
import { messageOf } from "../core/errors.ts";
import type { Link } from "../core/protocol.ts";
import { type NodeFiles, nodeModule, type Socket } from "../host/node.ts";
import type { Services } from "../services.ts";
import { AgentCalls } from "./calls.ts";
import { converse, randomHex } from "./conversation.ts";

const OWNER_ONLY_FOLDER = 0o700;
const OWNER_ONLY_FILE = 0o600;

async function removeFiles(fs: NodeFiles, { folder, key }: Link): Promise<void> {
	const names = (await fs.readdir(folder)).filter((name) => name.startsWith(key));
	await Promise.all(names.map((name) => fs.rm(`${folder}/${name}`, { force: true })));
}

async function serve(services: Services, fs: NodeFiles, link: Link, unloaded: Promise<void>): Promise<void> {
	await fs.mkdir(link.folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
	await fs.chmod(link.folder, OWNER_ONLY_FOLDER);
	await removeFiles(fs, link);

	const calls = new AgentCalls(services);
	const sockets = new Set<Socket>();
	const server = nodeModule("net")?.createServer((socket) => {
		sockets.add(socket);
		socket.on("close", () => sockets.delete(socket));
		converse(socket, link, services.core, calls);
	});
	if (!server) return;
	try {
		await new Promise<void>((resolve, reject) => {
			server.on("error", reject);
			server.listen(link.socket, resolve);
		});
		if (!Platform.isWin) await fs.chmod(link.socket, OWNER_ONLY_FILE);
		await fs.writeFile(`${link.addressFile}.new`, link.address, { mode: OWNER_ONLY_FILE });
		await fs.rename(`${link.addressFile}.new`, link.addressFile);
		await unloaded;
	} finally {
		server.close();
		for (const socket of sockets) socket.destroy();
		// An address that stays behind leads to no socket, which agents take as Obsidian being closed.
		await removeFiles(fs, link).catch(() => undefined);
	}
}

async function serveUntilUnloaded(services: Services): Promise<void> {
	const { app, core, plugin } = services;
	const [fs, os, { adapter }] = [nodeModule("fs")?.promises, nodeModule("os"), app.vault];
	if (!fs || !os || !(adapter instanceof FileSystemAdapter)) return;
	const unloaded = new Promise<void>((resolve) => plugin.register(resolve));
	const link = core.query("describeLink", {
		realPath: await fs.realpath(adapter.getBasePath()),
		home: os.homedir(),
		chosenFolder: nodeModule("process")?.env.GATEHOUSE_HOME,
		isWindows: Platform.isWin,
		isLinux: Platform.isLinux,
		token: randomHex(),
		nonce: randomHex(),
	});
	// After a reload, the link before this one may still be making or removing files of the same names.
	await navigator.locks.request(link.addressFile, () => serve(services, fs, link, unloaded));
}

export function openLink(services: Services): void {
	serveUntilUnloaded(services).catch((error: unknown) => {
		const effect = "Agents cannot reach this window, and will work on the vault's files as if Obsidian were closed.";
		new Notice(`Gatehouse: ${effect} ${messageOf(error)}`, 0);
	});
}
