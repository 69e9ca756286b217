// Questions, requests that come while the owner looks elsewhere, models, and orchestration.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../../browser/support.js";
import { asking, bash, blocksSentWith, read, showAll, shows, withSidebar, write } from "./support.js";

const question = (id, multi_select) => ({
	id,
	question: `Which ${id}?`,
	header: id,
	options: [{ label: `${id} one`, description: "The first" }, { label: `${id} two` }],
	multi_select,
});
const ask = { tool: "ask_user_question", args: { questions: [question("folder", false), question("tag", true)] } };
const lastResult = (requests) => JSON.stringify(requests.at(-1).messages.at(-1)).replaceAll("\\", "");

test("requests, models and workers", (t) =>
	withSidebar(
		{ files: { "Tea.md": "Green tea" }, data: { version: 1, hiddenFolders: ["Diary"] } },
		async (chat, app, world) => {
			const notice = app.page.locator(".notice", { hasText: "waits for your approval" });

			await t.test("questions are answered in place", async () => {
				const requests = await chat.say("Ask me.", [ask], async () => {
					for (const name of ["folder two", "tag one", "tag two"]) await chat.panel.getByLabel(name).check();
					await chat.panel.getByLabel("Your own answer").last().fill("and more");
					await app.page.keyboard.press("Enter");
				});
				assert.match(
					lastResult(requests),
					/"selected":\["folder two"\].*"selected":\["tag one","tag two"\],"custom":"and more"/,
				);
			});

			await t.test("a question can be skipped", async () => {
				assert.match(lastResult(await chat.say("Ask again.", [ask], () => chat.click("Skip"))), /skipped/);
			});

			await t.test("an approval in another chat is announced, and shows its diff there", async () => {
				await chat.send("Write later.", [{ ...asking(write("Later.md", "late words")), holdFor: "later" }]);
				await chat.startNew();
				world.model.release("later");
				await shows(chat.banners, /waits for your approval/);
				assert.equal(await chat.approval.count(), 0);
				await app.click("Show", notice);
				await shows(chat.approval, /late words/);
				await notice.waitFor({ state: "detached" });
			});

			await t.test("so is one that waits while the view is closed", async () => {
				await app.page.evaluate(() => window.app.workspace.detachLeavesOfType("gatehouse-chat"));
				await shows(app.page.locator(".gatehouse-chat-waiting"), "Chat: 1 waiting");
				await app.click("Show", notice);
				await chat.click("Allow");
				await eventually(() => assert.equal(world.read("Later.md"), "late words"));
			});

			await t.test("stopping withdraws an approval", async () => {
				await chat.startNew();
				await chat.say("Run.", [asking(bash("touch Ran.md"))], async () => {
					await chat.approval.waitFor();
					await chat.click("Stop");
				});
				await chat.approval.waitFor({ state: "detached" });
				assert.equal(world.read("Ran.md"), undefined);
			});

			await t.test("the model and the effort come from the catalog, and reach the request", async () => {
				await showAll(chat.select("Model").locator("option"), ["DeepSeek-V4.1-Flash", "DeepSeek-V4-Pro"]);
				await chat.choose("Model", "DeepSeek-V4-Pro");
				await chat.choose("Reasoning effort", "Effort: Max");
				const [request] = await chat.say("Think.");
				assert.deepEqual([request.model, request.output_config.effort], ["deepseek-v4-pro", "max"]);
			});

			await t.test("another chat keeps its own model", async () => {
				await chat.title.fill("On Pro");
				await chat.title.press("Enter");
				await chat.startNew();
				await chat.choose("Model", "DeepSeek-V4.1-Flash");
				assert.equal((await chat.say("Quick."))[0].model, "deepseek-flash");
				await chat.click("Switch to another chat");
				await chat.pick("On Pro");
				await shows(chat.select("Model").locator(":checked"), "DeepSeek-V4-Pro");
			});

			await t.test("Orchestrated runs Pro, Flash workers and a Pro review, unasked, also under Read Only", async () => {
				await chat.startNew();
				await chat.choose("Model", "DeepSeek-V4.1-Flash");
				await chat.choose("Way of working", "Orchestrated");
				const [first] = await chat.say("Get ready.");
				const guidance = blocksSentWith(first, "Get ready.").find(({ text }) => text.includes("orchestration")).text;
				const script = guidance.split("\n\n").at(-1);
				const { pro, flash } = JSON.parse(`{${/"pro": .*?}, "flash": .*?}/.exec(guidance)[0]}}`);

				world.model.plan("Read the tea.", [read("Tea.md"), { text: "Green", holdFor: "worker" }]);
				world.model.plan("Say hello.", [{ text: "Hello" }]);
				const tasks = [
					{ label: "Greeter", prompt: "Say hello." },
					{ label: "Reader", prompt: "Read the tea." },
				];
				const meta = { name: "split", description: "Two tasks" };
				const args = { meta, script, args: { request: "Both", tasks, pro, flash } };
				const workers = chat.panel.locator(".gatehouse-chat-worker");
				const requests = await chat.say("Do both.", [{ tool: "workflow", args }], async () => {
					await showAll(workers, ["GreeterWorkdone", "Readerread Tea.mdrunning"]);
					world.model.release("worker");
				});
				await showAll(workers, ["GreeterWorkdone", "ReaderWorkdone", "ReviewReviewdone"]);
				const models = requests.map(({ model }) => (model.endsWith("pro") ? "Pro" : "Flash"));
				assert.deepEqual(models, ["Pro", "Flash", "Flash", "Flash", "Pro", "Pro"]);
				assert.match(JSON.stringify(requests[4].messages), /Hello.*Green/);

				await chat.choose("Permission mode", "Read Only");
				const alone = { ...args, args: { ...args.args, tasks: tasks.slice(0, 1) } };
				await chat.say("Only greet.", [{ tool: "workflow", args: alone }]);
				await showAll(chat.tool.last().locator(".gatehouse-chat-worker"), ["GreeterWorkdone", "ReviewReviewdone"]);
			});

			await t.test("an alias that DSH lacks is named with its setting, and Direct gives the model back", async () => {
				await app.openSettings("gatehouse");
				await app.page.getByLabel("Flash model").fill("lightning");
				await app.page.keyboard.press("Enter");
				await app.page.keyboard.press("Escape");
				await chat.input.fill("Again.");
				await chat.input.press("Enter");
				await shows(chat.error, /no model "lightning".*"Flash model".*deepseek-flash/);
				assert.equal(await chat.input.inputValue(), "Again.");
				await chat.choose("Way of working", "Direct");
				const [request] = await chat.say("Again.");
				assert.equal(request.model, "deepseek-flash");
				assert.doesNotMatch(JSON.stringify(blocksSentWith(request, "Again.")), /orchestration/);
			});
		},
	));
