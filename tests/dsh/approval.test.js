import assert from "node:assert/strict";
import { test } from "node:test";
import { CORE_TOOLS } from "../../dsh-bundle/src/catalog.js";
import { allow, call, useBundle } from "./support.js";

const bench = useBundle({ approvalMode: "writes" });
const CODE = "```dataviewjs\nconsole.log(1)\n```\n";

test("an ask names the path and shows the change, and an approval covers one call", async () => {
	bench.write("Plan.md", "Monday\nTuesday\n");
	const answers = ["allowed-once", "rejected"];
	const steps = [
		call("read", { path: "Plan.md" }),
		call("edit", { path: "Plan.md", old_string: "Tuesday", new_string: "Friday" }),
		call("append", { path: "Plan.md", content: "Sunday\n" }),
	];
	const { asks } = await bench.turn(steps, { onAsk: () => answers.shift() });
	assert.deepEqual(asks, [
		"Change Plan.md.\n[=] Monday\n[-] Tuesday\n[+] Friday",
		"Change Plan.md.\n[=] Monday\n[=] Friday\n[+] Sunday",
	]);
	assert.equal(bench.read("Plan.md"), "Monday\nFriday\n");
});

test("a long change says how much of it is not shown", async () => {
	const content = `${"x".repeat(310)}\n${"line\n".repeat(99)}`;
	const [reason] = (await bench.turn([call("write", { path: "Long.md", content })])).asks;
	assert.match(reason, /^Create Long\.md\.\n\[\+\] x{300}… \[10 more characters\]\n/);
	assert.match(reason, /\n\[Not shown: 40 more lines added, 0 removed\]$/);
});

test("a call that would fail is not asked about", async () => {
	const { asks, results } = await bench.turn([call("delete", { path: "Missing.md" })]);
	assert.deepEqual(asks, []);
	assert.match(results[0].text, /NOT_FOUND/);
});

test("an approval does not cover a file that changed while it was awaited", async () => {
	bench.write("Busy.md", "Before");
	const onAsk = () => {
		bench.write("Busy.md", "Typed meanwhile");
		return allow();
	};
	const { results } = await bench.turn([call("write", { path: "Busy.md", content: "The agent's" })], { onAsk });
	assert.match(results[0].text, /CONFLICT/);
	assert.equal(bench.read("Busy.md"), "Typed meanwhile");
});

test("cancelling during an ask changes nothing", async () => {
	const chat = await bench.chat();
	const onAsk = async () => void (await chat.cancel());
	const { ending } = await chat.say("In Obsidian:", [call("write", { path: "Never.md", content: "" })], { onAsk });
	assert.equal(ending, "aborted");
	assert.equal(bench.read("Never.md"), undefined);
});

test("the read-only preset refuses every tool that changes something, until it is lifted", async () => {
	bench.write("Kept.md", "Kept");
	const chat = await bench.chat();
	await chat.setPermission("read-only");
	const args = { path: "Kept.md", content: "Changed" };
	const writing = CORE_TOOLS.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => ({
		tool: name,
		args,
	}));
	const { results, asks } = await chat.say("In Obsidian:", [call("read", { path: "Kept.md" }), ...writing], {
		onAsk: allow,
	});
	assert.match(results[0].text, /^1\tKept$/m);
	assert.deepEqual(
		results.slice(1).map(({ text }) => text),
		writing.map(({ tool }) => `Error: DENIED: ${tool} changes things, and this session's permission is read-only.`),
	);
	assert.deepEqual([asks, bench.read("Kept.md")], [[], "Kept"]);

	await chat.setPermission("workspace-write");
	await chat.say("Now you may.", [call("write", args)], { onAsk: allow });
	assert.equal(bench.read("Kept.md"), "Changed");
});

test("full access does unasked what undo can take back, but does not write code", async () => {
	bench.write("Gone.md", "Soon");
	const steps = [
		call("write", { path: "Free.md", content: "Free" }),
		call("delete", { path: "Gone.md" }),
		call("write", { path: "Code.md", content: CODE }),
	];
	const { asks, results } = await bench.turn(steps, { permission: "danger-full-access", onAsk: allow });
	assert.deepEqual(asks, []);
	assert.deepEqual(
		[bench.read("Free.md"), bench.read("Gone.md"), bench.read("Code.md")],
		["Free", undefined, undefined],
	);
	assert.match(results[2].text, /DENIED: Create Code\.md\. .*this permission mode cannot ask/);
});

test("writing code is asked about with a warning", async () => {
	const { asks } = await bench.turn([call("write", { path: "Code.md", content: CODE })], { onAsk: allow });
	assert.match(asks[0], /^Create Code\.md\.\nThis writes code that another plugin may run/);
	assert.equal(bench.read("Code.md"), CODE);
});
