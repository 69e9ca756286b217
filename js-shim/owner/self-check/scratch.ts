// A fresh folder for the self-check's scripts, and the removal of all that they leave.
import { CodedError } from "../../core/errors.ts";
import type { Admission, Script } from "../../core/protocol.ts";
import type { Services } from "../../services.ts";

/** Generous, since a slow phone is no fault. */
const TIME_LIMIT_MS = 30_000;

export class Scratch {
	readonly folder = `Gatehouse self-check ${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
	/** Named after the folder, so that it cannot be taken for one of the owner's notes in the trash. */
	readonly note = `${this.folder}/${this.folder}.md`;
	readonly movedNote = `${this.folder}/${this.folder} moved.md`;
	private readonly journals: string[] = [];
	private readonly codeHashes: string[] = [];

	private constructor(
		private readonly services: Services,
		private readonly olderJournals: Set<string>,
	) {}

	static async open(services: Services): Promise<Scratch> {
		return new Scratch(services, new Set(await services.core.command("historyFolders")));
	}

	/** Gives the script's value. The owner's command is the consent, and it is not remembered. */
	async run(permissions: string[], body: string): Promise<unknown> {
		const { core, runner, plugin } = this.services;
		const scoped = permissions.map((id) => (/^(vault|metadata):/.test(id) ? `${id} ${this.folder}/` : id));
		const names = `const note = ${JSON.stringify(this.note)}, movedNote = ${JSON.stringify(this.movedNote)};`;
		const { id, name } = plugin.manifest;
		const script: Script = {
			source: [...scoped.map((permission) => `// @permission ${permission}`), names, body].join("\n"),
			mode: "script",
			origin: { plugin: { id, name, options: JSON.stringify({ timeoutMs: TIME_LIMIT_MS }) } },
			path: "",
		};
		const { fingerprint } = await core.command("review", runner.newRequest(script));
		const request = runner.newRequest(script, { consent: { fingerprint, remember: false } });
		const admission: Admission = await runner.admit(request);
		if (admission.state !== "admitted") throw new Error(`The script was not admitted: ${admission.state}.`);
		this.codeHashes.push(admission.codeHash);
		const { ending, journal } = await runner.execute(request, admission, "none", {});
		if (journal) this.journals.push(journal);
		if (ending.status !== "success") throw new CodedError(ending.code ?? ending.status, ending.message);
		return JSON.parse(ending.json);
	}

	async undoLastChange(): Promise<void> {
		const journal = this.journals.at(-1);
		if (!journal) throw new Error("No change was recorded.");
		await this.services.core.command("undo", journal, { choice: "keep" });
	}

	/** Read past the gate, to see what really happened. */
	async textOf(path: string): Promise<string | null> {
		const { adapter } = this.services.app.vault;
		return (await adapter.exists(path)) ? adapter.read(path) : null;
	}

	/** Each part is tried, even if another fails. */
	async remove(): Promise<void> {
		const outcomes = await Promise.allSettled([this.removeFiles(), this.removeJournals(), this.removeValues()]);
		for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
	}

	private async removeFiles(): Promise<void> {
		const { adapter } = this.services.app.vault;
		if (await adapter.exists(this.folder)) await adapter.rmdir(this.folder, true);
		const trashed = this.movedNote.replace(this.folder, ".trash");
		if (await adapter.exists(trashed)) await adapter.remove(trashed);
	}

	/** An undoing has an entry of its own, which is known only by what it changed. */
	private async removeJournals(): Promise<void> {
		const { core } = this.services;
		for (const name of (await core.command("historyFolders")).filter((it) => !this.olderJournals.has(it))) {
			const entry = await core.command("historyEntry", name);
			const paths = entry.error ? [] : entry.changes.map(({ path }) => path);
			const isInFolder = paths.length > 0 && paths.every((path) => path.startsWith(this.folder));
			if (isInFolder || this.journals.includes(name)) await core.command("removeHistoryEntry", name);
		}
		core.trigger("history-changed");
	}

	private async removeValues(): Promise<void> {
		const { core } = this.services;
		const ids = core.query("stored", "values").items.map(({ id }) => id);
		const own = ids.filter((id) => this.codeHashes.some((hash) => id.startsWith(hash)));
		core.query("removeStored", "values", own);
	}
}
