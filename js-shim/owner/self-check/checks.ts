// One real call of each kind. Those on files build on each other, in this order.
import { CodedError } from "../../core/errors.ts";
import type { Scratch } from "./scratch.ts";

/** Gives a remark in place of "ok", or throws. */
type Check = (scratch: Scratch) => Promise<string | void>;

const CREATED = "# Scratch\n";
const MODIFIED = `${CREATED}#checked\n`;

function expect(found: unknown, expected: unknown): void {
	if (found !== expected) throw new Error("The call gave a wrong result.");
}

const gives =
	(permissions: string[], body: string, expected: unknown): Check =>
	async (scratch) =>
		expect(await scratch.run(permissions, body), expected);

const leaves =
	(permission: string, body: string, file: "note" | "movedNote", text: string | null): Check =>
	async (scratch) => {
		await scratch.run([permission], `${body}; return null;`);
		expect(await scratch.textOf(scratch[file]), text);
	};

/** Only "ok" or an error's code leaves the script, since these calls see the owner's notes. */
async function outcomeOf(scratch: Scratch, permission: string, call: string): Promise<string> {
	return String(await scratch.run([permission], `return ${call}.then(() => "ok", (error) => error.code);`));
}

function expectOutcome(outcome: string, expected: string): void {
	if (outcome !== expected) throw new CodedError(outcome, `Expected ${expected}.`);
}

export const CHECKS: Record<string, Check> = {
	Script: gives([], "return 6 * 7;", 42),
	Create: leaves("vault:create", `await api.vault.create(note, ${JSON.stringify(CREATED)})`, "note", CREATED),
	Read: gives(["vault:read"], "return (await api.vault.read(note)).content;", CREATED),
	Modify: leaves("vault:modify", `await api.vault.modify(note, ${JSON.stringify(MODIFIED)})`, "note", MODIFIED),
	Metadata: gives(["metadata:read"], "return (await api.metadata.getAllTags(note)).tags?.[0] ?? null;", "#checked"),
	Move: leaves("vault:move", "await api.fileManager.renameFile(note, movedNote)", "movedNote", MODIFIED),
	Delete: leaves("vault:delete", "await api.fileManager.trashFile(movedNote)", "movedNote", null),
	Undo: async (scratch) => {
		await scratch.undoLastChange();
		expect(await scratch.textOf(scratch.movedNote), MODIFIED);
	},
	Storage: gives(
		["storage:read", "storage:write"],
		'await api.storage.set("check", 7); return (await api.storage.get("check")).value;',
		7,
	),
	Helpers: gives(["helpers:use"], 'return api.path.normalize("a//b/");', "a/b"),
	Workspace: async (scratch) =>
		expectOutcome(await outcomeOf(scratch, "workspace:read", "api.workspace.getLayout()"), "ok"),
	Editor: async (scratch) => {
		const outcome = await outcomeOf(scratch, "editor:read", "api.editor.lineCount()");
		return outcome === "no-editor" ? "skipped, no note is open" : expectOutcome(outcome, "ok");
	},
	"Undeclared call refused": async (scratch) =>
		expectOutcome(await outcomeOf(scratch, "helpers:use", "api.vault.read(movedNote)"), "missing-permission"),
	// Names no host, so that even a broken gate would send nothing.
	"Non-HTTP address refused": async (scratch) =>
		expectOutcome(await outcomeOf(scratch, "network:request", 'api.network.requestUrl("data:,x")'), "invalid-argument"),
};
