// Finds `dsh`, and writes the files that it starts from.
import guard from "bundle:guard";
import type { Core } from "../../core/core.ts";
import { CodedError, messageOf } from "../../core/errors.ts";
import { Child } from "./child.ts";
import { describeComputer, desktopModule } from "./desktop.ts";
import { coded } from "./errors.ts";
import lifeline from "./lifeline/lifeline.js?text";
import type { Computer, Plan } from "./queries.ts";

const OWNER_ONLY_FOLDER = 0o700;
const OWNER_ONLY_FILE = 0o600;
const LOGIN_SHELL_MS = 8000;

async function withLoginShell(core: Core, computer: Computer): Promise<Computer> {
	const command = core.query("launch.loginShell", computer);
	if (!command) return computer;
	const shell = new Child(command, computer.home);
	shell.closeInput();
	await shell.endWithin(LOGIN_SHELL_MS);
	return { ...computer, shellOutput: shell.printed };
}

async function findProgram(core: Core, computer: Computer, setting: string): Promise<string> {
	const { paths, ifNone } = core.query("launch.search", computer, setting);
	const fs = desktopModule("fs").promises;
	for (const path of paths) {
		const inode = await fs.stat(path).catch(() => undefined);
		if (inode?.isFile()) return path;
	}
	throw coded(ifNone);
}

async function writeFiles(plan: Plan): Promise<void> {
	const fs = desktopModule("fs").promises;
	await fs.mkdir(plan.folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
	await fs.chmod(plan.folder, OWNER_ONLY_FOLDER);
	const files = { [plan.guardFile]: guard, [plan.lifelineFile]: lifeline, [plan.overlayFile]: plan.overlay };
	for (const [path, text] of Object.entries(files)) await fs.writeFile(path, text, { mode: OWNER_ONLY_FILE });
}

export async function prepare(core: Core, setting: string, vault: string): Promise<Plan & { program: string }> {
	const computer = await withLoginShell(core, describeComputer());
	const program = await findProgram(core, computer, setting);
	const plan = core.query("launch.plan", computer, program, vault);
	await writeFiles(plan).catch((error: unknown) => {
		const advice = "Make that folder writable, or set GATEHOUSE_HOME to another.";
		throw new CodedError("host-failed", `Nothing can be saved in ${plan.folder} (${messageOf(error)}). ${advice}`);
	});
	return { ...plan, program };
}
