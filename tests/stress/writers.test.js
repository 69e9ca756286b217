import assert from "node:assert/strict";
import { test } from "node:test";
import { untilLinked, withLinkedApp } from "../agents/app-support.js";
import { assertResult } from "../agents/run-case.js";
import { connect, gatehouse, makeVault, readFiles } from "../agents/support.js";
import { pluginHelpers } from "../browser/plugin-helpers.js";
import { Ledger, lettersIn, NOTES } from "./ledger.js";
import { seeded, SEEDS } from "./random.js";
import { slowDownHistory } from "./slow-disk.js";
import { mortalAgent, scripts, typist } from "./writers.js";

const ROUNDS = 3;
const ROUND_MS = 4000;

/** The newest first. A call that failed has been taken back already. */
const history = (vault) =>
	JSON.parse(gatehouse(["history", "--vault", vault, "--json", "--limit", "100000"]).stdout).filter(
		(it) => !it.isUndone,
	);
const undo = (vault, name, ...flags) =>
	assertResult(gatehouse(["undo", name, "--vault", vault, ...flags]), { status: 0, stderr: "" });

/** Lets the writers loose together, and gives the number of kills. */
async function round(ledger, random, writers) {
	const signal = AbortSignal.timeout(ROUND_MS);
	const kills = await Promise.all(writers.map((writer) => writer({ ledger, random: random.fork(), signal })));
	return kills.reduce((sum, count = 0) => sum + count, 0);
}

const twoAgents = (connect) => Array(2).fill((plan) => mortalAgent(connect, plan));

for (const seed of SEEDS) {
	test(`agents on the disk lose nothing, and all that they did is undone (seed ${seed})`, async (context) => {
		const [vault, ledger] = [makeVault(NOTES), new Ledger()];
		const agents = twoAgents(() => connect(vault));
		const kills = await round(ledger, seeded(seed), agents);
		ledger.check(readFiles(vault));
		for (const { name } of history(vault)) undo(vault, name);
		assert.deepEqual(readFiles(vault), NOTES);
		context.diagnostic(`${ledger.summary}, ${kills} kills`);
	});

	test(`scripts, agents and a typist lose nothing, also to undo (seed ${seed})`, (context) =>
		withLinkedApp({ files: NOTES, init: pluginHelpers }, async (app, watcher) => {
			const [ledger, random] = [new Ledger(), seeded(seed)];
			const agents = twoAgents(() => app.addAgent());
			let kills = 0;
			for (let count = 0; count < ROUNDS; count++) {
				await untilLinked(watcher);
				await app.page.evaluate(slowDownHistory, 3);
				kills += await round(ledger, random, [...agents, (plan) => scripts(app, plan), (plan) => typist(app, plan)]);
				await app.closeNote();
				await app.restart({ crash: true });
				ledger.check(readFiles(app.vault));
			}

			let takenBack = 0;
			for (const { name } of history(app.vault)) {
				const before = lettersIn(readFiles(app.vault));
				undo(app.vault, name, "--later-edits", "keep");
				const after = new Set(lettersIn(readFiles(app.vault)));
				const authors = new Set(before.filter((it) => !after.has(it)).map((it) => ledger.authorOf(it)));
				assert.ok(authors.size <= 1 && !authors.has("user"), `Undoing ${name} took another's write.`);
				takenBack += authors.size;
			}
			assert.ok(takenBack > 0);
			context.diagnostic(`${ledger.summary}, ${kills} kills, ${takenBack} runs taken back`);
		}));
}
