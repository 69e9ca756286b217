// What the guard adds to a tool call. The questions are counted, and the times are reported for docs/chat-guard.md.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { Vault } from "../../dsh-bundle/src/guard/vault.js";
import { leaveAddress, read, SETTINGS, use, withGuard, write } from "./guard-support.js";

const CALLS = 40;
const KINDS = {
	read: { questions: 2, step: (index) => read(`${index}.md`) },
	grep: { questions: 3, step: (index) => use("grep", { pattern: `^tea ${index}$` }) },
	write: { questions: 4, step: (index) => write(`new-${index}.md`, "tea") },
};
const HITS = 10_000;

function prepare(bench) {
	bench.write(SETTINGS, JSON.stringify({ version: 1, hiddenFolders: ["Diary"] }));
	for (let index = 0; index < CALLS; index++) bench.write(`${index}.md`, `tea ${index}`);
}

/** In the page: notes how long the app takes over each question. */
function timeAnswers() {
	const { core } = window.app.plugins.getPlugin("gatehouse").services;
	const command = core.command.bind(core);
	window.answers = [];
	core.command = (...call) => {
		const start = performance.now();
		return command(...call).finally(() => call[0] === "answerLink" && window.answers.push(performance.now() - start));
	};
}

/** The test host's own sockets go through the browser's driver, and would swamp this. */
async function msPerQuestion(bench) {
	const server = createServer((socket) =>
		createInterface({ input: socket }).on("line", (line) => {
			if (line.startsWith("harness")) socket.end(`${JSON.stringify({ outcome: { Ok: { sight: "open" } } })}\n`);
			if (!line.startsWith("{")) return;
			const proof = createHmac("sha256", "token").update(JSON.stringify([0, JSON.parse(line).nonce, "1"]));
			socket.write(`${JSON.stringify({ version: 1, nonce: "1", proof: proof.digest("hex") })}\n`);
		}),
	);
	const home = join(bench.dsh.folder, "idle");
	await once(server.listen(leaveAddress(home, bench.vault)), "listening");
	const [vault, rounds, start] = [new Vault({ vaultPath: bench.vault, home }), 500, performance.now()];
	try {
		for (let round = 0; round < rounds; round++) {
			assert.equal((await vault.look(join(bench.vault, "0.md"))).sight, "open");
		}
		return (performance.now() - start) / rounds;
	} finally {
		server.close();
	}
}

test("the cost of the guard", (t) =>
	withGuard(prepare, async (bench, app) => {
		const takeAnswers = () => app.page.evaluate(() => window.answers.splice(0));
		const sum = (times) => times.reduce((one, other) => one + other);
		async function repeat(step) {
			const { results } = await bench.turn(Array.from({ length: CALLS }, (_, index) => step(index)));
			assert.equal(results.filter(({ isError }) => !isError).length, CALLS);
		}

		await bench.turn([KINDS.read.step(0)]);
		await app.page.evaluate(timeAnswers);
		for (const [name, { questions, step }] of Object.entries(KINDS)) {
			await repeat(step);
			const answers = await takeAnswers();
			assert.equal(answers.length, questions * CALLS, name);
			t.diagnostic(`${name}: ${(sum(answers) / CALLS).toFixed(2)} ms in the app`);
		}

		const vault = new Vault({ vaultPath: bench.vault, home: app.gatehouseHome });
		await vault.look(bench.vault);
		await takeAnswers();
		const paths = Array.from(
			{ length: HITS },
			(_, index) => `${bench.vault}/${index % 3 ? "Diary" : "Work"}/${index}.md`,
		);
		assert.deepEqual(
			await vault.sift(paths, (end) => ({ end })),
			paths.filter((_, index) => index % 3 === 0),
		);
		const answers = await takeAnswers();
		assert.equal(answers.length, 2);
		t.diagnostic(`sifting ${HITS} paths: ${sum(answers).toFixed(0)} ms in the app`);

		t.diagnostic(`a question: ${(await msPerQuestion(bench)).toFixed(2)} ms in the guard and the socket`);
	}));
