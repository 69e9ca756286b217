// The worker's entry point. The first import must stay first: all else is loaded into a cleaned and frozen realm.
import { lockedDown } from "./lock-down";
import type { ToWorker } from "../sandbox/messages";
import type { Job } from "../sandbox/protocol";
import { leftOver, nodeFound } from "./clean-global";
import { scanImports } from "./compile";
import { Globals } from "./globals";
import { connect, inNextTask, isolated, post } from "./platform";
import { Rehearsal } from "./rehearsal";
import { Run } from "./run";
import { hasTemporal, keepPolyfill } from "./temporal";

let current: Run | undefined;
const globals = new Globals(() => current);
const rehearsal = new Rehearsal(globals);

function getReadyForNextJob(): void {
	globals.prepareRealm();
	rehearsal.resume();
}

function start(job: Job): void {
	rehearsal.pause();
	post({ type: "started" });
	current = new Run(job, globals.limitsOf(job), (outcome) => {
		current = undefined;
		post({ type: "finished", outcome });
		// With its timers gone and its calls dead, only promises can still hold work of the script's.
		inNextTask(() => {
			post({ type: "idle" });
			getReadyForNextJob();
		});
	});
	void current.execute(() => globals.realmFor(job));
}

function hear(message: ToWorker): void {
	switch (message.type) {
		case "run":
			start(message.job);
			break;
		case "parcels":
			current?.calls.line.hearParcels(message.parcels);
			if (current && message.wantsReceipt) post({ type: "parcels-taken" });
			break;
		case "replies":
			current?.calls.line.hearReplies(message.json, message.parcels);
			current?.calls.readAhead.heardUpTo(message.sentAt);
			break;
		case "vault-changed":
			current?.calls.readAhead.drop();
			break;
		case "caught-up":
			current?.calls.readAhead.caughtUp(message.ticket, message.sentAt);
			break;
		case "scan":
			post({ type: "started" });
			post({ type: "scanned", specifiers: scanImports(message.source, message.kind) });
			post({ type: "idle" });
			break;
		case "temporal":
			keepPolyfill(message.source);
			break;
	}
}

async function announce(): Promise<void> {
	await connect(hear);
	post({ type: "ready", hasTemporal, walls: { isolated: await isolated, lockedDown, nodeFound, leftOver } });
	getReadyForNextJob();
}

void announce();
