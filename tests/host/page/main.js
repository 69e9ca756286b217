// Starts the app from a launch description: the options of driver.js's `open`, with files as `entries`.
import "./dom.js";
import "./theme/index.css";
import { App } from "./app.js";
import { createHost } from "./host.js";
import { createRequire } from "./node-modules.js";
import * as obsidian from "./obsidian.js";
import { setPlatform } from "./platform.js";
import { startPlayground } from "./playground.js";
import { Disk } from "./vault/disk.js";

async function start() {
	const response = await fetch(`/launch.json${location.search}`);
	if (!response.ok) throw new Error(await response.text());
	const launch = await response.json();

	setPlatform(launch);
	const dark = launch.playground ? matchMedia("(prefers-color-scheme: dark)").matches : launch.dark;
	document.body.addClass(dark ? "theme-dark" : "theme-light");

	const disk = new Disk(launch.realFolder);
	for (const entry of launch.entries) disk.put(entry);
	for (const path of launch.symlinks ?? []) (disk.find(path) ?? disk.put({ path })).isSymlink = true;

	const app = new App(disk, launch);
	if (launch.localStorageAtCrash) {
		localStorage.clear();
		for (const [key, text] of launch.localStorageAtCrash) localStorage.setItem(key, text);
	}
	for (const [key, value] of Object.entries(launch.localStorage ?? {})) app.saveLocalStorage(key, value);

	const host = createHost(app, disk, launch);
	Object.assign(window, { app, obsidian, host });
	if (obsidian.Platform.isDesktopApp) window.require = createRequire(disk, launch);

	for (const plugin of launch.plugins) app.plugins.install(plugin);
	if (!launch.paused) await host.start();
	if (launch.playground) await startPlayground(app, host);
}

window.started = start();
window.started.catch((error) => document.body.setText(`The page could not start: ${error.message}`));
