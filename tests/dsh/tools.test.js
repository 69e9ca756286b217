import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "./harness/until.js";
import { allow, call, isRunning, useBundle } from "./support.js";

const bench = useBundle();

test("an agent searches, edits, moves and undoes, without being asked about", async () => {
	bench.write("Tea.md", "Oolong costs $3\n");
	bench.write("Index.md", "[[Tea]]\n");
	const chat = await bench.chat();
	const { results, asks } = await chat.say("In Obsidian:", [
		call("search", { query: "OOLONG" }),
		call("edit", { path: "Tea.md", old_string: "$3", new_string: "$$4" }),
		call("move", { source: "Tea.md", target: "Drinks.md" }),
	]);
	assert.deepEqual(asks, []);
	assert.match(results[0].text, /^Tea\.md:1: Oolong costs \$3$/m);
	assert.deepEqual([bench.read("Drinks.md"), bench.read("Index.md")], ["Oolong costs $$4\n", "[[Drinks]]\n"]);

	await chat.say("Take that back.", [call("undo"), call("undo")]);
	assert.deepEqual([bench.read("Tea.md"), bench.read("Index.md")], ["Oolong costs $3\n", "[[Tea]]\n"]);
});

test("the model sees a failure with its code", async () => {
	const cases = [
		[call("read", { path: "Missing.md" }), "NOT_FOUND"],
		[call("read", { path: "../Outside.md" }), "INVALID_PATH"],
		[call("read", { path: ".obsidian/app.json" }), "PROTECTED_PATH"],
		[call("read", { file: "Tea.md" }), "INVALID_ARGUMENT"],
		[call("command", { id: "app:reload" }), "UNREACHABLE"],
	];
	const { results } = await bench.turn(cases.map(([step]) => step));
	assert.deepEqual(
		results.map(({ isError, text }) => isError && /^Error: (\w+): /.exec(text)?.[1]),
		cases.map(([, code]) => code),
	);
});

test("one agent can neither undo another's change nor write on the strength of what another has read", async () => {
	bench.write("Shared.md", "First");
	const [ann, bob] = [await bench.chat(), await bench.chat()];
	await ann.say("In Obsidian:", [call("read", { path: "Shared.md" })]);
	const written = await bob.say("In Obsidian:", [call("write", { path: "Shared.md", content: "Bob's" })]);
	const { undoId } = JSON.parse(written.results[0].text);

	const steps = [call("undo"), call("undo", { id: undoId }), call("write", { path: "Shared.md", content: "Ann's" })];
	const { results } = await ann.say("Go on.", steps);
	assert.match(results[0].text, /NOT_FOUND/);
	assert.match(results[1].text, /NOT_FOUND/);
	assert.match(results[2].text, /CONFLICT/);
	assert.equal(bench.read("Shared.md"), "Bob's");
});

test("a core that dies is started again by the next call", async () => {
	const chat = await bench.chat();
	await chat.say("In Obsidian:", [call("status")]);
	const core = bench.startedCores().at(-1);
	process.kill(core, "SIGKILL");
	await until("the core to end", () => !isRunning(core));
	await chat.say("Go on.", [call("write", { path: "After.md", content: "Back" })]);
	assert.equal(bench.read("After.md"), "Back");
});

test("cancelling ends a turn whose call gets no answer, and the core serves the next", async (t) => {
	const chat = await bench.chat();
	await chat.say("In Obsidian:", [call("status")]);
	const core = bench.startedCores().at(-1);
	process.kill(core, "SIGSTOP");
	t.after(() => process.kill(core, "SIGCONT"));
	const turn = chat.say("Go on.", [call("write", { path: "Cancelled.md", content: "" })]);
	await until("the call", () => chat.events("tool/call").some(({ name }) => name === "obsidian_write"));
	await chat.cancel();
	assert.equal((await turn).ending, "aborted");

	process.kill(core, "SIGCONT");
	const { results } = await chat.say("Look.", [call("stat", { path: "Cancelled.md" })]);
	assert.match(results[0].text, /NOT_FOUND/);
	assert.equal(bench.startedCores().at(-1), core);
});

// Two pixels by one.
const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4zwAE/wEHAAH/4iOeWQAAAABJRU5ErkJggg==";

test("an image from the chat is saved into the vault by its id, and only by an agent that was shown it", async () => {
	const chat = await bench.chat();
	const attachments = [{ type: "image", mediaType: "image/png", data: PNG, name: "Sketch.png" }];
	const { requests } = await chat.say("For Obsidian.", [], { attachments });
	const [id] = /sha256:[0-9a-f]{64}/.exec(JSON.stringify(requests[0].messages));
	const stored = await bench.client.call("session/attachment", { request: { sessionId: chat.id, attachmentId: id } });
	const { mediaType, bytes, width, height } = stored.attachment;

	const { results } = await chat.say("Save it.", [
		call("attachment_add", { attachment_id: id }),
		call("attachment_add", {
			attachment_id: id,
			media_type: mediaType,
			bytes,
			width,
			height,
			target_name: "Named.png",
		}),
	]);
	assert.equal(JSON.parse(results[0].text).link, "![[Sketch.png]]");
	assert.equal(bench.read("Attachments/Sketch.png", "base64"), stored.data);
	assert.equal(bench.read("Attachments/Named.png", "base64"), stored.data);

	const other = await bench.turn([call("attachment_add", { attachment_id: id }), call("attachment_add")]);
	assert.match(other.results[0].text, /NOT_FOUND: No image in this conversation/);
	assert.match(other.results[1].text, /INVALID_ARGUMENT: Give either source_path or attachment_id/);
});

test("an image in the vault reaches the model on request", async () => {
	bench.write("Photo.png", Buffer.from(PNG, "base64"));
	bench.write("Broken.png", "Not an image");
	const { results, requests } = await bench.turn([
		call("attachment_read", { path: "Photo.png" }),
		call("attachment_read", { path: "Photo.png", publish_image: true }),
		call("attachment_read", { path: "Broken.png", publish_image: true }),
	]);
	const showsImage = ({ messages }) => JSON.stringify(messages).includes('"type":"image"');
	assert.deepEqual(requests.slice(1, 3).map(showsImage), [false, true]);
	assert.equal(JSON.parse(results[0].text).attachment, null);
	assert.equal(JSON.parse(results[1].text).attachment.width, 2);
	assert.match(results[2].text, /INVALID_ARGUMENT: DSH's image store says/);
});

test("by default a deletion is asked about by its path, and happens only if allowed", async () => {
	bench.write("Old.md", "Dust");
	const refused = await bench.turn([call("delete", { path: "Old.md" })]);
	assert.deepEqual(refused.asks, ["Delete Old.md (the history keeps it for 30 days)."]);
	assert.match(refused.results[0].text, /DENIED: Delete Old\.md.* The user did not allow it/);
	assert.equal(bench.read("Old.md"), "Dust");

	await bench.turn([call("delete", { path: "Old.md" })], { onAsk: allow });
	assert.equal(bench.read("Old.md"), undefined);
});

test("no core outlives DSH", async () => {
	await bench.turn([call("status")]);
	assert(bench.startedCores().some(isRunning));
	await bench.dsh.stop();
	await until("every core to end", () => !bench.startedCores().some(isRunning));
});
