// What each permission mode lets happen on the disk, on a DSH that we start and on one that we attach to.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "../../browser/support.js";
import { asking, attachedTo, bash, shows, withSidebar, write } from "./support.js";

const selected = (chat) => chat.select("Permission mode").locator(":checked");

async function setMode(chat, mode) {
	await chat.choose("Permission mode", mode);
	// A redraw from what DSH reports would take a failed choice back.
	await chat.say(`Ready for ${mode}?`);
	await shows(selected(chat), mode);
}

test("on a DSH that the plugin starts", (t) =>
	withSidebar({}, async (chat, app, world) => {
		const outside = (name) => join(world.outside, name);

		await t.test("Ask Before Write is the default, and nothing is written before it is allowed", async () => {
			await shows(selected(chat), "Ask Before Write");
			const steps = [write("Unasked.md", "x"), bash("echo x > Shell.md"), asking(write("Asked.md", "new text"))];
			await chat.say("Write three.", steps, async () => {
				await shows(chat.approval, /echo x > Shell\.md.*cannot check or undo/s);
				await chat.click("Allow");
				await shows(chat.approval, /write Asked\.md\s+A new file\.\s+\+\s*new text/);
				assert.equal(world.read("Asked.md"), undefined);
				await chat.click("Allow");
			});
			assert.deepEqual(
				["Unasked.md", "Shell.md", "Asked.md"].map((path) => world.read(path)),
				[undefined, undefined, "new text"],
			);
			await shows(chat.tool.first(), /blocked$/);
		});

		await t.test("a command shows whole before it is allowed", async () => {
			await chat.say("Run it.", [asking(bash("echo one > Ran.md\necho two >> Ran.md"))], async () => {
				await shows(chat.approval, /^Run\s+bash\s+echo one > Ran\.md\necho two >> Ran\.md/);
				await chat.click("Allow");
			});
			assert.equal(world.read("Ran.md"), "one\ntwo\n");
		});

		await t.test("Read Only writes nothing and asks nothing", async () => {
			await setMode(chat, "Read Only");
			await chat.say("Try.", [write("A.md", "x"), asking(write("A.md", "x")), asking(bash("echo x > A.md"))]);
			assert.equal(world.read("A.md"), undefined);
		});

		await t.test("Workspace Write writes in the vault, and asks beyond it", async () => {
			await setMode(chat, "Workspace Write");
			const beyond = asking(write(outside("c.txt"), "c"), "danger-full-access");
			await chat.say("Go.", [write("B.md", "b"), write(outside("b.txt"), "b"), beyond], async () => {
				assert((await chat.approval.innerText()).includes(outside("c.txt")));
				await chat.click("Reject");
			});
			assert.deepEqual(
				["B.md", outside("b.txt"), outside("c.txt")].map((path) => world.read(path)),
				["b", undefined, undefined],
			);
		});

		await t.test("Full Access is confirmed first, and then writes anywhere", async () => {
			await chat.select("Permission mode").selectOption({ label: "Full Access" });
			await app.click("Cancel");
			await shows(selected(chat), "Workspace Write");
			await setMode(chat, "Full Access");
			await chat.say("Anywhere.", [write(outside("d.txt"), "d"), bash(`echo e > ${outside("e.txt")}`)]);
			assert.deepEqual([world.read(outside("d.txt")), world.read(outside("e.txt"))], ["d", "e\n"]);
		});

		await t.test("a new chat is back at the default", async () => {
			await chat.startNew();
			await shows(selected(chat), "Ask Before Write");
			await shows(chat.banners, "");
		});
	}));

test("on an attached server, which has neither our presets nor the guard", (t) =>
	withSidebar(
		async (world) => {
			world.dsh.patch([]);
			return attachedTo(await world.dsh.start());
		},
		async (chat, app, world) => {
			await t.test("the sidebar says that the guard is missing", () => shows(chat.banners, /lacks Gatehouse's guard/));

			await t.test("a chat starts in Ask Before Write, not in the server's own default", async () => {
				await chat.say("Write.", [write("A.md", "x")]);
				assert.equal(world.read("A.md"), undefined);
			});

			await t.test("Read Only rejects every approval, also after a restart", async () => {
				await setMode(chat, "Read Only");
				await app.restart();
				await chat.open();
				await eventually(async () => assert.equal(await chat.end.count(), 2));
				await shows(selected(chat), "Read Only");
				await chat.say("Ask.", [asking(write("A.md", "x"))]);
				assert.equal(world.read("A.md"), undefined);
			});
		},
	));
