// The scripts' way into tests/host, which has no types of its own.
import { Failure, messageOf } from "./shell.js";

/**
 * @typedef {object} Host
 * @property {{ launchChromium: () => Promise<import("playwright-core").Browser> }} chromium
 * @property {{ serve: (site: { plugins: string[], vault: string, port: number }) => Promise<{ url: string }> }} server
 */

/**
 * The path is computed so that tsc does not follow it.
 * @template {keyof Host} Name
 * @param {Name} name
 * @returns {Promise<Host[Name]>}
 */
export function importHost(name) {
	// eslint-disable-next-line no-unsanitized/method -- The name is one of the two above.
	return import(`../tests/host/${name}.js`);
}

/** Says once what to install, where each test would fail with a stack trace of its own. */
export async function requireBrowser() {
	const { launchChromium } = await importHost("chromium");
	try {
		await (await launchChromium()).close();
	} catch (error) {
		const message = messageOf(error);
		const advice = "Install Chromium or Google Chrome, or set CHROMIUM to the path of its executable.";
		throw new Failure(message.includes("CHROMIUM") ? message : `The browser did not start: ${message}\n${advice}`);
	}
}
