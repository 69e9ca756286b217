// Real DSH with the guard mounted, and the built plugin on the same folder.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, writeAtomically } from "../../scripts/files.js";
import { addresses } from "../agents/app-support.js";
import { eventually, withApp } from "../browser/support.js";
import { Client } from "./harness/client.js";
import { Bench } from "./support.js";

export const SETTINGS = ".obsidian/plugins/gatehouse/data.json";
/** In the name or the text of all that the model must never see, and in nothing that a test tells it. */
export const SECRET = "zugzwang";

export * from "./harness/steps.js";
export const WIDER = { sandbox_permissions: "workspace-write", justification: "Save it" };

/** Those of src/chat/mode.rs. */
export const PRESETS = {
	"gatehouse-read-only": { sandbox: "read-only", approval: "never" },
	"read-only": { sandbox: "read-only", approval: "ask" },
	"workspace-write": { sandbox: "workspace-write", approval: "ask" },
	"gatehouse-full-access": { sandbox: "danger-full-access", approval: "ask" },
	"danger-full-access": { sandbox: "danger-full-access", approval: "never" },
};

export const guardRow = (id, config) => ({ insert: [{ id, name: join(ROOT, "dsh-bundle/src/guard.js"), config }] });

/** For a server that stands in for the app, under the token "token". Gives the path of its socket. */
export function leaveAddress(home, vault) {
	const [key, socket] = [
		createHash("sha256")
			.update(process.platform === "linux" ? vault : vault.toLowerCase())
			.digest("hex")
			.slice(0, 16),
		join(home, "other.sock"),
	];
	writeAtomically(join(home, `${key}.json`), JSON.stringify({ version: 1, socket, token: "token" }));
	return socket;
}

export class GuardBench extends Bench {
	rows = [];

	async restart() {
		this.client?.close();
		await this.dsh.stop();
		const permission = { id: "permission", config: { presets: PRESETS, defaultPreset: "workspace-write" } };
		this.dsh.patch([permission, ...this.rows]);
		this.client = await Client.connect(await this.dsh.start());
	}

	/** One turn of a new session. */
	async turn(steps, { cwd = this.vault, permission, ...options } = {}) {
		const chat = await this.chat({ cwd });
		if (permission) await chat.setPermission(permission);
		const turn = await chat.say("Go.", steps, options);
		return { ...turn, chat, texts: turn.results.map(({ text }) => text) };
	}

	async guardCommands() {
		const commands = await this.client.call("commands/list", { agentId: (await this.chat()).id });
		return commands.filter(({ name }) => name === "gatehouse").map(({ description }) => description);
	}

	/** The names of the history's entries, the oldest first. */
	journals() {
		const folder = join(this.vault, ".trash/gatehouse");
		return existsSync(folder) ? readdirSync(folder).sort() : [];
	}

	header(name) {
		return JSON.parse(this.read(`.trash/gatehouse/${name}/journal.jsonl`).split("\n")[0]);
	}

	assertNothingLeaked() {
		const sent = JSON.stringify(this.dsh.model.requests);
		const at = sent.indexOf(SECRET);
		assert.equal(at, -1, sent.slice(at - 300, at + 300));
	}

	withApp(body) {
		return withApp({ realFolder: this.vault }, async (app) => {
			await eventually(() => assert.equal(addresses(app).length, 1));
			await body(app);
		});
	}
}

/** `prepare` fills the vault before the app opens it. */
export async function withGuard(prepare, body) {
	const bench = new GuardBench();
	try {
		await bench.create();
		prepare(bench);
		await bench.withApp(async (app) => {
			bench.rows = [guardRow("guard", { vaultPath: bench.vault, home: app.gatehouseHome })];
			await bench.restart();
			await body(bench, app);
		});
	} finally {
		await bench.remove();
	}
}
