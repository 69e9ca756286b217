import assert from "node:assert/strict";
import { test } from "node:test";
import { CORE_TOOLS, GUIDANCE } from "../../dsh-bundle/src/catalog.js";
import { script } from "./harness/model.js";
import { until } from "./harness/until.js";
import { call, isRunning, toolsIn, useBundle } from "./support.js";

const bench = useBundle();
const ALL = ["obsidian_enable", ...CORE_TOOLS.map(({ name }) => name)].sort();
const isGuided = (request) => JSON.stringify(request).includes(GUIDANCE);

test("only the agent whose message has a keyword gets the tools and the guidance, in that same request", async () => {
	const [notes, code] = [await bench.chat(), await bench.chat()];
	const [request] = (await notes.say("What is in Obsidian?")).requests;
	assert.deepEqual(toolsIn(request), ALL);
	assert(JSON.stringify(request.system).includes(GUIDANCE));
	assert.deepEqual(bench.startedCores(), [], "no core starts before a tool is called");

	for (const text of ["Capture the journal's attachment.", "And once more, now that DSH has listed its skills."]) {
		const [other] = (await code.say(text)).requests;
		assert.deepEqual(toolsIn(other), ["obsidian_enable"]);
		assert(!isGuided(other));
	}
	assert.deepEqual(toolsIn((await notes.say("Go on.")).requests[0]), ALL);
});

test("the skill leads any agent to obsidian_enable, which turns the tools on", async () => {
	bench.write("Tea.md", "Green");
	const steps = [{ tool: "skill", args: { name: "obsidian" } }, call("enable"), call("read", { path: "Tea.md" })];
	const { requests, results } = await (await bench.chat()).say("What do I drink?", steps);
	assert.match(JSON.stringify(requests[0].messages), /user's Obsidian vault, with undo/);
	assert.match(results[0].text, /call obsidian_enable first/);
	assert.deepEqual(requests.slice(1, 3).map(toolsIn), [["obsidian_enable"], ALL]);
	assert.match(results[2].text, /^1\tGreen$/m);
});

test("a subagent gets tools of its own, cannot undo its parent's change, and is refused what needs approval", async () => {
	const task = [call("undo"), call("delete", { path: "Parent.md" }), { text: "The child is done." }];
	const prompt = `Work in Obsidian. ${script(task)}`;
	const { asks } = await bench.turn([
		call("write", { path: "Parent.md", content: "Mine" }),
		{ tool: "subagent", args: { description: "Help", prompt } },
	]);
	const isLastOfChild = ({ messages }) =>
		/DENIED: Delete Parent\.md[^"]*a subagent cannot ask/.test(JSON.stringify(messages));
	const { messages } = await until("the subagent", () => bench.dsh.model.requests.find(isLastOfChild));
	assert.match(JSON.stringify(messages), /NOT_FOUND: You have made no such change/);
	assert.deepEqual(asks, []);
	assert.equal(bench.read("Parent.md"), "Mine");
	await until("the subagent's core to end with it", () => !isRunning(bench.startedCores().at(-1)));
});

test("an agent still has its tools after DSH restarts", async () => {
	const chat = await bench.chat();
	await chat.say("Get ready.", [call("enable")]);
	await bench.restart();
	const resumed = await bench.chat({ id: chat.id });
	assert.deepEqual(toolsIn((await resumed.say("Go on.")).requests[0]), ALL);
});
