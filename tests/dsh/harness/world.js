// The computer around an app that starts real DSH: a vault on disk, a home, a PATH and the scripted model.
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { Dsh } from "./dsh.js";

/** DSH's sandbox lets every command write to /tmp. */
const BEYOND_THE_SANDBOX = "/var/tmp";

export class World {
	#folder = realpathSync(mkdtempSync(join(BEYOND_THE_SANDBOX, "gatehouse-")));
	#app;
	vault = join(this.#folder, "vault");
	outside = join(this.#folder, "outside");

	static async create() {
		const world = new World();
		world.dsh = await Dsh.create();
		world.model = world.dsh.model;
		world.home = world.dsh.env.HOME;
		/** First on the PATH. The app can start programs anywhere in `dsh.folder`, and no others. */
		world.bin = join(world.dsh.folder, "bin");
		for (const folder of [world.vault, world.outside, world.bin]) mkdirSync(folder);
		symlinkSync(process.env.DSH_PROGRAM, join(world.bin, "dsh"));
		symlinkSync("/bin/sh", join(world.bin, "sh"));
		return world;
	}

	/** The options of tests/host/driver.js for an app in this world. In `env`, undefined removes a variable. */
	appOptions({ env, ...options } = {}) {
		const own = { PATH: [this.bin, process.env.PATH].join(delimiter), SHELL: join(this.bin, "sh") };
		const programs = { folder: this.dsh.folder, readable: this.#folder, env: { ...this.dsh.env, ...own, ...env } };
		return { ...options, realFolder: this.vault, programs };
	}

	adopt(app) {
		this.#app = app;
	}

	/** The processes of every DSH that the plugin has started. */
	get started() {
		return this.#app.started.filter(({ spawnargs }) => spawnargs.includes("--profile"));
	}

	get running() {
		return this.started.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null);
	}

	/** From the real disk, by a path that is absolute or starts at the vault. Undefined if there is no such file. */
	read(path) {
		const place = resolve(this.vault, path);
		return existsSync(place) ? readFileSync(place, "utf8") : undefined;
	}

	/** Ends the plugin's DSH with no warning. */
	async killDsh() {
		await Promise.all(this.running.map((child) => child.kill("SIGKILL") && once(child, "exit")));
	}

	async remove() {
		await this.dsh.remove();
		rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
	}
}
