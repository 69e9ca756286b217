// Replies, the keyboard, the queue, and the reader's place.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../../browser/support.js";
import { bash, showAll, shows, withSidebar } from "./support.js";

const files = { "Tea.md": "Green tea", "My notes/Plan A.md": "A", "Kit/cup.md": "Cup", "HasSpy.md": "~~~spy\nx\n~~~" };
const activePath = (app) => app.page.evaluate(() => window.app.workspace.getActiveFile()?.path);
const held = (holdFor, text = ["Start", " end"]) => [{ text, holdFor }];

test("chatting", (t) =>
	withSidebar({ files }, async (chat, app, world) => {
		const draft = () => chat.input.inputValue();

		await t.test("wikilinks and paths open their notes", async () => {
			const text = `[[Tea]], \`My notes/Plan A.md\`, Kit/cup.md. [abs](${world.vault}/Tea.md) and \`gone.md\` e.g. this`;
			await chat.say("Link.", [{ text }]);
			const links = chat.reply.last().locator("a");
			await showAll(links, ["Tea", "My notes/Plan A.md", "Kit/cup.md", "abs"]);
			for (const [index, path] of ["Tea.md", "My notes/Plan A.md", "Kit/cup.md", "Tea.md"].entries()) {
				await links.nth(index).click();
				await eventually(async () => assert.equal(await activePath(app), path));
			}
		});

		await t.test("a reply runs no other plugin's processor, and loads nothing", async () => {
			await app.page.evaluate(() => {
				window.spied = 0;
				const plugin = window.host.makePlugin("spy");
				plugin.registerMarkdownCodeBlockProcessor("spy", () => void window.spied++);
			});
			const loaded = [];
			app.page.on("request", (request) => loaded.push(request.url()));
			const picture = `${world.model.url}/picture.png`;
			const text = `~~~spy\none\n~~~\n\n> ~~~spy\n> two\n> ~~~\n\n![[HasSpy]] ![cat](${picture}) <img src="${picture}">`;
			await chat.say("Spy.", [{ text }]);
			await showAll(chat.reply.last().locator("pre"), ["one\n", "two\n"]);
			assert.equal(await chat.reply.last().locator("img").count(), 0);
			assert.deepEqual([await app.page.evaluate(() => window.spied), loaded], [0, []]);
		});

		await t.test("Shift+Enter makes a line, and Enter inside a composition sends nothing", async () => {
			const before = await chat.user.count();
			await chat.input.pressSequentially("a");
			await chat.input.press("Shift+Enter");
			const session = await app.page.context().newCDPSession(app.page);
			await session.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
			await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
			await session.send("Input.insertText", { text: "你" });
			assert.equal(await draft(), "a\n你");
			await chat.say(await draft());
			assert.deepEqual((await chat.user.locator(".gatehouse-chat-words").allTextContents()).slice(before), ["a\n你"]);
		});

		await t.test("Enter pressed twice sends once", async () => {
			const turns = await chat.end.count();
			await chat.input.fill("Only once.");
			await chat.input.evaluate((input) => {
				for (const key of ["Enter", "Enter"]) input.dispatchEvent(new KeyboardEvent("keydown", { key }));
			});
			await chat.end.nth(turns).waitFor({ state: "attached" });
			await chat.say("And after it.");
			assert.equal(await chat.user.filter({ hasText: "Only once." }).count(), 1);
		});

		await t.test("a steering message joins the turn, and a queued one gets its own", async () => {
			await chat.startNew();
			await chat.send("First.", held("first"));
			await shows(chat.reply, "Start");
			await chat.send("Later.", [{ text: "Queued answer" }]);
			await chat.send("Now.", [{ text: "Steered answer" }], "Alt+Enter");
			await shows(chat.queue, /^Steering\s+Now\.\s+Queued\s+Later\.$/);
			world.model.release("first");
			await showAll(chat.reply, ["Start end", "Steered answer", "Queued answer"]);
			await showAll(chat.end, ["", ""]);
		});

		await t.test("stopping keeps the words so far, and puts what was queued back into the draft", async () => {
			await chat.startNew();
			await chat.send("Long.", held("never"));
			await shows(chat.reply, "Start");
			await chat.send("Waiting.");
			await chat.input.fill("typed");
			await shows(chat.queue, /Waiting/);
			await chat.input.press("Escape");
			await shows(chat.end, /stopped/);
			await shows(chat.reply, "Start");
			await eventually(async () => assert.equal(await draft(), "Waiting.\n\ntyped"));
			await chat.say("Next.");
			await showAll(chat.user.locator(".gatehouse-chat-words"), ["Long.", "Next."]);
		});

		await t.test("the page follows a reply, but not once the reader has scrolled up", async () => {
			const text = Array.from({ length: 200 }, (_, number) => `Paragraph ${number}.\n\n`);
			const position = () => chat.scroller.evaluate((el) => [el.scrollTop, el.scrollHeight - el.clientHeight]);
			const atEnd = () =>
				eventually(async () => assert(await position().then(([top, end]) => end > 900 && end - top < 2)));
			await chat.say(
				"Much.",
				[{ text: [text.slice(0, 100).join(""), text.slice(100).join("")], holdFor: "much" }],
				async () => {
					await atEnd();
					await chat.scroller.hover();
					await app.page.mouse.wheel(0, 500 - (await position())[0]);
					await eventually(async () => assert.equal((await position())[0], 500));
					world.model.release("much");
				},
			);
			await chat.reply.getByText("Paragraph 199.").waitFor();
			assert.equal((await position())[0], 500);
			await chat.click("Go to the end");
			await atEnd();
		});

		await t.test("a reply is copied, and inserted after the selection", async () => {
			await app.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
			await app.edit("Tea.md");
			await app.page.evaluate(() =>
				window.app.workspace.activeEditor.editor.setSelection({ line: 0, ch: 0 }, { line: 0, ch: 5 }),
			);
			await chat.say("Word.", [{ text: "**ish**" }]);
			await chat.click("Copy", chat.reply.last());
			await eventually(async () =>
				assert.equal(await app.page.evaluate(() => navigator.clipboard.readText()), "**ish**"),
			);
			await chat.click("Insert into the note", chat.reply.last());
			await eventually(async () => assert.equal(await app.read("Tea.md"), "Green**ish** tea"));
		});

		await t.test("inserting code that another plugin would run asks first", async () => {
			await chat.say("Code.", [{ text: "`$= 1`" }]);
			await chat.click("Insert into the note", chat.reply.last());
			await shows(app.page.locator(".gatehouse-confirm"), /full rights/);
			await app.click("Cancel");
			await app.closeNote();
			assert.equal(await app.read("Tea.md"), "Green**ish** tea");
		});

		await t.test("a huge result is drawn only on request, and cut", async () => {
			await chat.say("Flood.", [bash("yes 0123456789 | head -c 20000000")], () => chat.click("Allow"));
			const output = chat.tool.last().locator(".gatehouse-chat-output");
			assert.equal(await output.count(), 0);
			await chat.tool.last().locator("strong").click();
			await shows(output, /0123456789/);
			assert((await output.textContent()).length <= 50_001);
		});
	}));
