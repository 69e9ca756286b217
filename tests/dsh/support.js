// DSH with the bundle installed, and a vault for it.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { programPath } from "../../scripts/build/program.js";
import { ROOT, writeAtomically } from "../../scripts/files.js";
import { Chat } from "./harness/chat.js";
import { Client } from "./harness/client.js";
import { Dsh } from "./harness/dsh.js";
import { until } from "./harness/until.js";

export const call = (name, args) => ({ tool: `obsidian_${name}`, args });
export const allow = () => "allowed-once";
export const toolsIn = (request) =>
	request.tools
		.map(({ name }) => name)
		.filter((name) => name.startsWith("obsidian_"))
		.sort();

export function isRunning(pid) {
	// A process that has ended is still listed until its parent has noticed.
	return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "state=", "-p", String(pid)], { encoding: "utf8" }).stdout);
}

export class Bench {
	async create() {
		this.dsh = await Dsh.create();
		this.vault = join(this.dsh.folder, "vault");
		mkdirSync(join(this.vault, ".obsidian"), { recursive: true });
	}

	async install() {
		await this.create();
		this.program = join(this.dsh.folder, "gatehouse");
		this.writeProgram({ gatehouseHome: join(this.dsh.folder, "link") });
		writeFileSync(`${this.program}.started`, "");
		await this.dsh.addPlugin(`file:${join(ROOT, "dsh-bundle")}`);
	}

	/** A launcher that notes the id of each process, and tells it where to look for Obsidian. */
	writeProgram({ gatehouseHome }) {
		const launch = `GATEHOUSE_HOME="${gatehouseHome}" exec "${programPath("debug")}" "$@"`;
		writeFileSync(this.program, `#!/bin/sh\necho $$ >> "$0.started"\n${launch}\n`, { mode: 0o755 });
	}

	configure(config) {
		this.dsh.patch([{ id: "obsidian", config: { vaultPath: this.vault, program: this.program, ...config } }]);
	}

	/** DSH takes up a change in its own time. Gives a session whose obsidian_status has passed `isApplied`. */
	async reconfigure(config, isApplied) {
		const chat = await this.chat();
		await chat.say("Get ready.", [call("enable")]);
		this.configure(config);
		await until(`DSH to apply ${JSON.stringify(config)}`, async () => {
			const [{ isError, text }] = (await chat.say("Go on.", [call("status")], { onAsk: allow })).results;
			return !isError && isApplied(JSON.parse(text));
		});
		return chat;
	}

	async restart(config) {
		this.client?.close();
		await this.dsh.stop();
		this.configure(config);
		this.client = await Client.connect(await this.dsh.start());
	}

	chat(place = { cwd: join(this.dsh.folder, "workspace") }) {
		return Chat.open(this.client, this.dsh.model, place);
	}

	/** One turn of a new session that has the tools. */
	async turn(steps, { permission, ...options } = {}) {
		const chat = await this.chat();
		if (permission) await chat.setPermission(permission);
		return chat.say("In Obsidian:", steps, options);
	}

	startedCores() {
		return readFileSync(`${this.program}.started`, "utf8").split("\n").filter(Boolean).map(Number);
	}

	write(path, content) {
		writeAtomically(join(this.vault, path), content);
	}

	/** Undefined if there is no such file. */
	read(path, encoding = "utf8") {
		return existsSync(join(this.vault, path)) ? readFileSync(join(this.vault, path), encoding) : undefined;
	}

	async remove() {
		this.client?.close();
		await this.dsh?.remove();
	}
}

/** One DSH for all tests of the file. */
export function useBundle(config) {
	const bench = new Bench();
	before(async () => {
		await bench.install();
		await bench.restart(config);
	});
	after(() => bench.remove());
	return bench;
}
