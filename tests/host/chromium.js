// Finds the Chromium that is installed on this computer, and starts it.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome"];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_APPS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];

function findChromium() {
	const { CHROMIUM, PATH = "", PROGRAMFILES, LOCALAPPDATA } = process.env;
	if (CHROMIUM) return CHROMIUM;
	const windowsRoots = [PROGRAMFILES, process.env["PROGRAMFILES(X86)"], LOCALAPPDATA].filter(Boolean);
	const found = [
		...COMMANDS.flatMap((command) => PATH.split(delimiter).map((folder) => join(folder, command))),
		...MAC_APPS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
		...WINDOWS_APPS.flatMap((app) => windowsRoots.map((root) => join(root, app))),
	].find(existsSync);
	if (found) return found;
	throw new Error(
		"No browser was found. Install Chromium (on Debian: apt install chromium) or Google Chrome, " +
			"or set CHROMIUM to the path of its executable.",
	);
}

export function launchChromium(moreArguments = []) {
	return chromium.launch({
		executablePath: findChromium(),
		// No --disable-features here: it would replace Playwright's list, which leaves sandboxed frames isolated.
		args: [
			"--disable-background-networking",
			"--no-proxy-server",
			// A remote image in a note, or a request that a plugin failed to stop, must not leave this computer.
			"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE ::1",
			...moreArguments,
		],
	});
}
