// The entry of every npm script. It imports no package, because on a fresh clone there is none yet.
import { installPackages } from "./setup/packages.js";
import { Failure } from "./shell.js";

/** @type {Record<string, () => Promise<{ main: (args: string[]) => void | Promise<void> }>>} */
const COMMANDS = {
	build: () => import("./commands/build.js"),
	start: () => import("./commands/start.js"),
	test: () => import("./commands/test.js"),
	"test:dsh": () => import("./commands/test-dsh.js"),
	"test:stress": () => import("./commands/test-stress.js"),
	lint: () => import("./commands/lint.js"),
	bench: () => import("./commands/bench.js"),
	release: () => import("./commands/release.js"),
};

const [name = "", ...args] = process.argv.slice(2);
try {
	if (parseInt(process.versions.node) < 26) throw new Failure(`Node 26 or later is needed, not ${process.version}.`);
	const load = COMMANDS[name];
	if (!load) throw new Failure(`Usage: node scripts/run.js ${Object.keys(COMMANDS).join("|")}`);
	installPackages();
	await (await load()).main(args);
} catch (error) {
	if (!(error instanceof Failure)) throw error;
	console.error(`\n${error.message}`);
	process.exitCode = 1;
}
