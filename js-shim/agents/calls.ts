// Carries out what the gate asks of the app for an agent's call.
import { apiVersion, MarkdownView } from "obsidian";
import type { Admitted } from "../core/protocol.ts";
import { appCommands, runCommand } from "../host/undeclared.ts";
import type { ConsoleLine } from "../sandbox/protocol.ts";
import type { Services } from "../services.ts";
import { type ApprovalRequest, askForApproval } from "./approval-modal.ts";

interface ScriptRequest {
	run: number;
	source: string;
	timeLimitMs: number;
	grantsKey: string;
}

export class AgentCalls {
	/** Each fires when its agent hangs up. */
	private readonly signals = new Map<number, AbortSignal>();

	constructor(private readonly services: Services) {
		const { app, host } = services;
		host.add({
			askApproval: (request: ApprovalRequest & { run: number }) =>
				askForApproval(app, request, this.signalOf(request.run)),
			desk: () => this.describeDesk(),
			commands: () => appCommands(app).map(({ id, name }) => ({ id, name })),
			// Not inside the gate's turn: a command can do anything, also call the gate.
			runCommand: ({ id }: { id: string }) => Promise.resolve().then(() => runCommand(app, id)),
			runScript: (request: ScriptRequest) => Promise.resolve().then(() => this.runScript(request)),
		});
	}

	async answer(line: string, hungUp: AbortSignal): Promise<object> {
		const { core, plugin, runner } = this.services;
		const versions = { pluginVersion: plugin.manifest.version, obsidianVersion: apiVersion };
		const run = runner.newRun();
		this.signals.set(run, hungUp);
		hungUp.addEventListener("abort", () => core.tell("revoke", run));
		try {
			const response = await core.command("answerLink", run, line, versions);
			const { Ok: result } = response.outcome;
			// A call that failed may have left an entry too.
			if (!result || result.undoId || result.undone) core.trigger("history-changed");
			return response;
		} finally {
			this.signals.delete(run);
		}
	}

	private signalOf(run: number): AbortSignal {
		return this.signals.get(run) ?? AbortSignal.abort();
	}

	private describeDesk(): object {
		const { workspace } = this.services.app;
		const openTabs = new Set<unknown>();
		workspace.iterateRootLeaves((leaf) => void openTabs.add(leaf.getViewState().state?.file));
		const view = workspace.activeEditor instanceof MarkdownView ? workspace.activeEditor : undefined;
		// The reading view keeps an editor out of sight, whose text and cursor are not the owner's.
		const editor = view?.getMode() === "source" ? view.editor : undefined;
		return {
			path: (view?.file ?? workspace.getActiveFile())?.path,
			mode: view?.getMode() ?? "other",
			text: editor?.getValue() ?? view?.getViewData(),
			selection: editor && [editor.getCursor("from"), editor.getCursor("to")].map((end) => editor.posToOffset(end)),
			openTabs: [...openTabs].filter((path) => typeof path === "string"),
		};
	}

	private async runScript({ run, source, timeLimitMs, grantsKey }: ScriptRequest): Promise<object> {
		const job = { imports: {}, modules: [], globals: "{}", grantsKey };
		const admitted: Admitted = { state: "admitted", job, timeLimitMs, mayBeRich: false, mayChange: false };
		const lines: string[] = [];
		const logged = (more: ConsoleLine[]): void => void lines.push(...more.map(({ text }) => text));
		const script = { run, source, mode: "script" } as const;
		const { ending } = await this.services.runner.execute(script, admitted, "none", {
			signal: this.signalOf(run),
			logged,
		});
		return { ...ending, console: lines };
	}
}
