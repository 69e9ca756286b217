// What tests and the benchmark hold: a browser, and in it fresh apps with built plugins loaded.
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AgentLink } from "./agent-link.js";
import { attachBridge } from "./bridge.js";
import { launchChromium } from "./chromium.js";
import { addInitScript } from "./init-script.js";
import { Mirror } from "./mirror.js";
import { Network } from "./network.js";
import { giveWorkersNode } from "./node-in-workers.js";
import { readPluginFolder } from "./plugin-folder.js";
import { Programs } from "./programs.js";
import { serveSite } from "./site.js";
import { openTunnel } from "./tunnel.js";
import { Watcher } from "./watcher.js";

export const DIST = join(import.meta.dirname, "../../dist");

const DESKTOP = { width: 1200, height: 800 };
const PHONE = { width: 390, height: 800 };

const toEntry = (path, content) =>
	typeof content === "string" ? { path, text: content } : { path, base64: Buffer.from(content).toString("base64") };

/** Turns the options of `open` into what page/main.js starts from. */
function describeLaunch({ files = {}, folders = [], plugins = [DIST], data, configDir = ".obsidian", ...options }) {
	const built = plugins.map(readPluginFolder);
	const entries = [...folders.map((path) => ({ path })), ...Object.entries(files).map((file) => toEntry(...file))];
	if (data !== undefined) {
		const path = `${configDir}/plugins/${built[0].manifest.id}/data.json`;
		entries.push(toEntry(path, typeof data === "string" ? data : JSON.stringify(data)));
	}
	return { ...options, configDir, entries, plugins: built };
}

export async function launch(browserArguments) {
	const launches = new Map();
	let temporaryFolder;
	const browser = await launchChromium(browserArguments);
	const site = await serveSite((id) => launches.get(id)).catch(async (error) => {
		await browser.close();
		throw error;
	});

	/**
	 * Starts a fresh app. Every option may be left out.
	 *
	 * - `files` ({path: text or bytes}), `folders`, `symlinks` (paths), `configDir`: the disk.
	 * - `plugins` (built folders), `data` (the first one's data.json, as an object or raw text), `localStorage`.
	 * - `trash` ("local", or else deleting is permanent), `askToUpdateLinks`: the user's settings.
	 * - `mobile`, `nodeInWorkers`, `dark`, `viewport`, `init` (runs first in the page and its srcdoc frames): the device.
	 * - `hosts` ({name: address or addresses}): all the DNS there is, read at each look-up.
	 * - `holdMetadata` waits for `host.releaseMetadata()`, and `paused` for `host.start()`.
	 * - `realFolder`: the vault's place on the real disk, which is kept like the page's around each call of an agent.
	 *   Only with it are the plugin's socket and private files real. They lie in `gatehouseHome`, a temporary folder
	 *   that the apps of one browser share unless they differ in `homeName`.
	 * - `programs` ({folder, env}), with `realFolder`: the app's environment, and the one folder whose programs it can see
	 *   and start. It can then open WebSockets too, and the two disks follow each other by themselves.
	 */
	async function open({ init, nodeInWorkers, hosts, viewport, homeName = "home", programs, ...options } = {}) {
		const firstLaunch = describeLaunch(options);
		const context = await browser.newContext({ viewport: viewport ?? (options.mobile ? PHONE : DESKTOP) });
		if (nodeInWorkers) await addInitScript(context, giveWorkersNode);
		if (init) await addInitScript(context, init);
		const page = await context.newPage();
		const errors = [];
		page.on("pageerror", (error) => errors.push(error));
		const network = new Network(hosts);
		let link, mirror;
		if (options.realFolder) {
			temporaryFolder ??= mkdtempSync(join(tmpdir(), "gh-"));
			mirror = new Mirror(options.realFolder, page);
			firstLaunch.gatehouseHome = join(temporaryFolder, homeName);
			firstLaunch.entries.unshift(...mirror.entries);
			link = new AgentLink(firstLaunch.gatehouseHome, page, mirror);
		}
		const children = programs && new Programs(programs, page);
		const tunnel = programs && (await openTunnel(network));
		const watcher = programs && new Watcher(mirror, () => link.sync());
		if (programs) Object.assign(firstLaunch, { env: programs.env, tunnelUrl: tunnel.url });
		await attachBridge(page, network, { ...link?.operations, ...children?.operations, ...watcher?.operations });

		async function start(description) {
			const id = randomUUID();
			launches.set(id, description);
			await page.goto(`${site.url}?launch=${id}`, { timeout: 0 });
			await page.evaluate(() => window.started);
			launches.delete(id);
			await link?.sync();
			watcher?.start();
		}
		const callHost = (name, ...args) => page.evaluate(([name, args]) => window.host[name](...args), [name, args]);
		// Playwright is very slow to carry an object with many members.
		const callHostForBulk = async (name, ...args) =>
			JSON.parse(
				await page.evaluate(async ([name, args]) => JSON.stringify(await window.host[name](...args)), [name, args]),
			);

		await start(firstLaunch);
		return {
			page,
			errors,
			refusedAddresses: network.refused,
			gatehouseHome: firstLaunch.gatehouseHome,
			wire: link?.wire,
			started: children?.started,
			show: (path) => callHost("show", path),
			edit: (path) => callHost("edit", path),
			closeNote: () => callHost("closeNote"),
			write: (path, content) => callHost("write", toEntry(path, content)),
			remove: (path) => callHost("remove", path),
			read: (path) => callHost("read", path),
			snapshot: () => callHostForBulk("snapshot"),
			command: (id) => callHost("command", id),
			openSettings: (pluginId) => callHost("openSettings", pluginId),
			notices: () => callHost("notices"),
			async restart({ crash = false, whileDown } = {}) {
				await watcher?.stop();
				const remains = await callHostForBulk("quit", { crash });
				children?.abandon();
				network.abortAll();
				await link?.sync();
				await link?.die();
				if (mirror) remains.entries = mirror.entries;
				await whileDown?.();
				await start({ ...firstLaunch, localStorage: undefined, symlinks: undefined, ...remains });
			},
			async close() {
				await watcher?.stop();
				children?.abandon();
				network.abortAll();
				await link?.die();
				await context.close();
				await children?.end();
				tunnel?.close();
			},
		};
	}

	return {
		open,
		version: browser.version(),
		async close() {
			await browser.close();
			await site.close();
			if (temporaryFolder) rmSync(temporaryFolder, { recursive: true });
		},
	};
}
