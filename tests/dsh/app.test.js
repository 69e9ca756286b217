// DSH, the program and the built plugin together, over a real socket.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withApp } from "../browser/support.js";
import { until } from "./harness/until.js";
import { allow, call, useBundle } from "./support.js";

const bench = useBundle({ approvalMode: "none" });
const [brew, stir] = ["tea:brew", "tea:stir"].map((id) => call("command", { id }));
const isLinked = (status) => status.channel === "companion";

function addCommands() {
	window.ran = [];
	for (const name of ["brew", "stir"]) {
		window.app.commands.addCommand({ id: `tea:${name}`, name, callback: () => window.ran.push(name) });
	}
}

test("while Obsidian runs", (t) => {
	bench.write("Tea.md", "Green tea");
	return withApp({ realFolder: bench.vault }, async (app) => {
		bench.writeProgram({ gatehouseHome: app.gatehouseHome });
		await app.page.evaluate(addCommands);
		const takeCommandsRun = () => app.page.evaluate(() => window.ran.splice(0));
		await until("the link", async () => isLinked(JSON.parse((await bench.turn([call("status")])).results[0].text)));

		await t.test("an agent replaces the selection in the editor", async () => {
			await app.edit("Tea.md");
			await app.page.evaluate(() =>
				window.app.workspace.activeEditor.editor.setSelection({ line: 0, ch: 0 }, { line: 0, ch: 5 }),
			);
			await bench.turn([call("active"), call("inline_edit", { text: "Black" })]);
			assert.equal(await app.page.evaluate(() => window.app.workspace.activeEditor.editor.getValue()), "Black tea");
		});

		await t.test("a command is asked about in DSH alone, even under approvalMode none", async () => {
			const answers = ["rejected", "allowed-once"];
			const { asks } = await bench.turn([stir, brew], { onAsk: () => answers.shift() });
			assert.equal(asks[1], 'Run the command "brew" (tea:brew), which cannot be undone.');
			assert.deepEqual(await takeCommandsRun(), ["brew"]);
		});

		await t.test("full access does not stand in for the approval of a command", async () => {
			const { results } = await bench.turn([brew], { permission: "danger-full-access", onAsk: allow });
			assert.match(results[0].text, /DENIED/);
			assert.deepEqual(await takeCommandsRun(), []);
		});

		await t.test("commandPolicy allowlist runs only what is listed", async () => {
			const config = { approvalMode: "none", commandPolicy: "allowlist", commandAllowlist: ["tea:brew"] };
			const chat = await bench.reconfigure({ ...config, mode: "companion" }, ({ mode }) => mode === "companion");
			const { asks, results } = await chat.say("Go on.", [stir, brew]);
			assert.match(results[0].text, /DENIED/);
			assert.deepEqual([asks, await takeCommandsRun()], [[], ["brew"]]);
		});

		await t.test("commandPolicy deny refuses without asking", async () => {
			const chat = await bench.reconfigure({ commandPolicy: "deny" }, ({ mode }) => mode === "auto");
			const { asks, results } = await chat.say("Go on.", [brew], { onAsk: allow });
			assert.match(results[0].text, /DENIED: Commands are switched off/);
			assert.deepEqual([asks, await takeCommandsRun()], [[], []]);
		});
	});
});
