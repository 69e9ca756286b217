// Real DSH in a scratch home, with a clean environment, no telemetry and the scripted model.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { writeAtomically } from "../../../scripts/files.js";
import { startModel } from "./model.js";

const PROFILE = "web";

/** The wheel lacks a package, without which no session can be archived. */
const ARCHIVING_SHIM = `require("node:module").registerHooks({
	resolve: (name, context, next) =>
		name === "@deepseek-ai/dsh-host-directory-picker"
			? { shortCircuit: true, url: "data:text/javascript,export class DirectoryPickerError extends Error {}" }
			: next(name, context),
});`;

export class Dsh {
	/** Removed at the end. Tests may keep their own files in it. */
	folder = mkdtempSync(join(tmpdir(), "gatehouse-dsh-"));
	/** All that DSH has printed since it started. */
	output = "";
	#child;

	static async create() {
		assert(process.env.DSH_PROGRAM, "These tests are run by: npm run test:dsh");
		const dsh = new Dsh();
		dsh.model = await startModel();
		for (const name of ["home", "tmp", "launch"]) mkdirSync(join(dsh.folder, name));
		writeAtomically(join(dsh.folder, "archiving.cjs"), ARCHIVING_SHIM);
		return dsh;
	}

	get env() {
		return {
			PATH: process.env.PATH,
			HOME: join(this.folder, "home"),
			TMPDIR: join(this.folder, "tmp"),
			DSH_HOME: join(this.folder, "dsh"),
			DSH_TELEMETRY_DISABLED: "1",
			DSH_TELEMETRY_MODE: "DISABLED",
			DEEPSEEK_API_KEY: "test-key",
			DEEPSEEK_BASE_URL: this.model.url,
			DEEPSEEK_SEARCH_BASE_URL: this.model.url,
			DEEPSEEK_WEB_API_BASE_URL: this.model.url,
			NODE_OPTIONS: `--require ${JSON.stringify(join(this.folder, "archiving.cjs"))}`,
			npm_config_offline: "true",
			npm_config_update_notifier: "false",
		};
	}

	get #options() {
		return { env: this.env, cwd: join(this.folder, "launch") };
	}

	/** @param {string} spec What pnpm takes. */
	async addPlugin(spec) {
		await promisify(execFile)(process.env.DSH_PROGRAM, ["plugin", "--profile", PROFILE, "add", spec], this.#options);
	}

	/** Replaces the profile's own patch, which a running DSH reads again. */
	patch(rows) {
		const noSessionLog = { id: "session-log-deepseek", config: { enabled: false } };
		const path = join(this.folder, "dsh/profiles", PROFILE, "cordis.patch.yml");
		writeAtomically(path, JSON.stringify([noSessionLog, ...rows]));
	}

	/** @returns {Promise<string>} The address that DSH prints, with its token. */
	start({ port = 0 } = {}) {
		this.output = "";
		this.#child = spawn(process.env.DSH_PROGRAM, [PROFILE, "--no-open", "--port", String(port)], this.#options);
		return new Promise((resolve, reject) => {
			const listen = (text) => {
				const address = /dsh web: (http\S+)\s/.exec((this.output += text));
				if (address) resolve(address[1]);
			};
			this.#child.stdout.on("data", listen);
			this.#child.stderr.on("data", listen);
			this.#child.on("error", reject).on("close", () => reject(new Error(`DSH did not start:\n${this.output}`)));
		});
	}

	async stop() {
		if (this.#child?.kill()) await once(this.#child, "exit");
	}

	async remove() {
		await this.stop();
		this.model.close();
		rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
	}
}
