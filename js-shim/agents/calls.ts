// Carries out what the gate asks of the app for an agent's call.
import { MarkdownView } from "obsidian";
import type { Admitted, Versions } from "../core/protocol.ts";
import { appCommands, runCommand } from "../host/undeclared.ts";
import type { ConsoleLine } from "../sandbox/protocol.ts";
import type { Services } from "../services.ts";
import { type ApprovalRequest, askForApproval } from "./approval-modal.ts";

interface ScriptRequest {
	run: number;
	source: string;
	timeLimitMs: number;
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

	async answer(line: string, versions: Versions, hungUp: AbortSignal): Promise<object> {
		const { core, runner } = this.services;
		const run = runner.newRun();
		this.signals.set(run, hungUp);
		hungUp.addEventListener("abort", () => core.tell("revoke", run));
		try {
			const response = await core.command("answerLink", run, line, versions);
			if (response.outcome.Ok?.undoId ?? response.outcome.Ok?.undone) core.trigger("history-changed");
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
		const [from, to] = (["from", "to"] as const).map((side) => view?.editor.posToOffset(view.editor.getCursor(side)));
		return {
			path: (view?.file ?? workspace.getActiveFile())?.path,
			mode: view?.getMode() ?? "other",
			editor: view && { text: view.editor.getValue(), from, to },
			openTabs: [...openTabs].filter((path) => typeof path === "string"),
		};
	}

	private async runScript({ run, source, timeLimitMs }: ScriptRequest): Promise<object> {
		const job = { imports: {}, modules: [], globals: "{}", grantsKey: "agent" };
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
