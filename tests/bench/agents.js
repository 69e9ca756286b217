// The benchmarks of the gatehouse program.
import { availableParallelism, cpus } from "node:os";
import { readOptions } from "../../scripts/options.js";
import { Failure } from "../../scripts/shell.js";
import { timeBesidePeers } from "./agents-peers.js";
import { timeShapes } from "./agents-shapes.js";

const USAGE = "npm run bench -- --agents [--runs N] ([--notes N] [--no-peers] | --shapes [--only TEXT])";
const OPTIONS = {
	runs: { type: "string" },
	notes: { type: "string", default: "10000" },
	"no-peers": { type: "boolean" },
	shapes: { type: "boolean" },
	only: { type: "string", default: "" },
};

try {
	const { shapes, only, ...options } = readOptions(process.argv.slice(2), OPTIONS, USAGE);
	const [notes, runs] = [Number(options.notes), Number(options.runs ?? (shapes ? 3 : 7))];
	if (!Number.isInteger(notes + runs) || runs < 1) throw new Failure(`Usage: ${USAGE}`);
	const withPeers = !options["no-peers"];
	const report = await (shapes ? timeShapes({ runs, only }) : timeBesidePeers({ notes, runs, withPeers }));
	console.log(`\nNode ${process.version} on ${cpus()[0].model}, ${availableParallelism()} cores.\n${report}`);
} catch (error) {
	if (!(error instanceof Failure)) throw error;
	console.error(error.message);
	process.exitCode = 1;
}
