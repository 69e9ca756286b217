// What DSH's own tools change in the vault is checked, and can be undone turn by turn.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, fence } from "../browser/support.js";
import { bash, edit, PRESETS, read, SETTINGS, use, WIDER, withGuard, write } from "./guard-support.js";
import { script } from "./harness/model.js";
import { until } from "./harness/until.js";
import { allow } from "./support.js";

const CODE = fence("app.vault.delete()", "dataviewjs");
const RULES = JSON.stringify({ version: 1, hiddenFolders: ["Diary"], readOnlyFolders: ["Done"] });

function prepare(bench) {
	bench.write(SETTINGS, RULES);
	for (const path of ["Diary/a.md", "Done/a.md", "Tea.md", "Typed.md", "Later.md"]) bench.write(path, "Green tea\n");
	bench.write("Windows.md", "\ufeffone\r\ntwo\nthree\r\n");
	mkdirSync(join(bench.dsh.folder, "project"));
	symlinkSync(join(bench.vault, "Done"), join(bench.dsh.folder, "project/done"));
	symlinkSync(join(bench.vault, "Done/new.md"), join(bench.dsh.folder, "project/dangling.md"));
	symlinkSync(join(bench.dsh.folder, "project"), join(bench.vault, "Out"));
}

test("DSH's writes", (t) =>
	withGuard(prepare, async (bench, app) => {
		const project = join(bench.dsh.folder, "project");
		/** The test host compares its disk with the real folder around each use of the link. */
		const sync = async () => assert.match((await bench.turn([read("Tea.md")])).texts[0], /<content>/);
		async function undo(name) {
			await sync();
			const outcome = await app.inCore("undo", name, { choice: "ask" });
			await sync();
			return outcome;
		}
		/** The entries that `work` adds to the history. */
		async function entriesOf(work) {
			const before = bench.journals();
			await work();
			return bench.journals().filter((name) => !before.includes(name));
		}

		await t.test("guarded folders are refused in every preset, without asking", async () => {
			const paths = ["Diary/b.md", "Done/b.md", "done/b.md", ".obsidian/b.json", ".trash/b.md", "Out/b.md"];
			paths.push("../project/done/b.md", "../project/dangling.md", join(app.gatehouseHome, "b.json"));
			for (const [permission, { sandbox }] of Object.entries(PRESETS)) {
				const steps = paths.map((path) => write(path, "x", sandbox === "read-only" ? WIDER : {}));
				steps.push(read("Done/a.md"), edit("Done/a.md", "Green", "Black"));
				const { asks, texts } = await bench.turn(steps, { permission, onAsk: allow });
				assert.deepEqual(asks, []);
				for (const text of [...texts.slice(0, -2), texts.at(-1)]) assert.match(text, /PROTECTED_PATH/, permission);
			}
			for (const path of paths) assert(!existsSync(path.startsWith("/") ? path : join(bench.vault, path)), path);
			assert.deepEqual([bench.read("Done/a.md"), bench.journals()], ["Green tea\n", []]);
		});

		await t.test("DSH's own checks still hold, and what fails leaves no entry", async () => {
			const steps = [write("New/a.md", "x"), write("New/a.md", "x", WIDER)];
			const confined = await bench.turn(steps, { permission: "read-only" });
			assert.match(confined.texts.join(), /sandbox: file access denied.*user rejected/s);
			const { texts } = await bench.turn([write("Tea.md", "x"), read("Tea.md"), edit("Tea.md", "Coffee", "x")]);
			assert.match(texts[0], /has not been read/);
			assert.match(texts[2], /"Coffee" is not in the note/);
			assert.deepEqual([bench.read("Tea.md"), bench.read("New"), bench.journals()], ["Green tea\n", undefined, []]);
		});

		await t.test("a file outside the vault is DSH's own business", async () => {
			await bench.turn([write("tool.js", "one"), edit("tool.js", "one", "two")], { cwd: project });
			assert.deepEqual([readFileSync(join(project, "tool.js"), "utf8"), bench.journals()], ["two", []]);
		});

		await t.test("each turn is one entry, which undoes all of it", async () => {
			await app.page.evaluate(() => {
				window.changes = 0;
				window.app.plugins.getPlugin("gatehouse").services.core.on("history-changed", () => window.changes++);
			});
			const chat = await bench.chat({ cwd: bench.vault });
			const steps = [read("Tea.md"), edit("Tea.md", "Green", "Black"), edit("Tea.md", "Coffee", "x")];
			steps.push(edit("Tea.md", "tea", "$& pot"), write("New/Deep/a.md", "one"));
			const names = await entriesOf(async () => {
				await chat.say("Tidy my notes.", steps);
				await chat.say("Thanks.");
				await chat.say("Once more.", [write("New/Deep/a.md", "two")]);
			});
			assert.deepEqual([bench.read("Tea.md"), bench.read("New/Deep/a.md")], ["Black $& pot\n", "two"]);
			assert.deepEqual(chat.events("tool/result")[1].meta.diffs[0].newText, "Black tea");
			assert.match(bench.header(names[0]).title, /^Chat: Tidy my notes\./);
			const [first, , third] = chat.events("turn/start");
			assert.deepEqual(
				names.map((name) => bench.header(name).turn),
				[first, third].map(({ turn }) => ({ session: chat.id, number: turn })),
			);
			assert((await app.page.evaluate(() => window.changes)) >= 4);
			for (const name of names.reverse()) assert.deepEqual(await undo(name), { isDone: true, conflicts: [] });
			assert.deepEqual([bench.read("Tea.md"), bench.read("New")], ["Green tea\n", undefined]);
		});

		await t.test("a long turn does not read its journal back for each write", async () => {
			await app.page.evaluate(() => {
				const { adapter } = window.app.vault;
				const readBinary = adapter.readBinary.bind(adapter);
				window.reads = [];
				adapter.readBinary = (path) => (window.reads.push(path), readBinary(path));
			});
			const before = await app.snapshot();
			const steps = Array.from({ length: 8 }, (_, index) => write(`Long/${index}.md`, "x"));
			const [entry, ...others] = await entriesOf(() => bench.turn(steps));
			const readsOfEntry = async () => (await app.page.evaluate("reads")).filter((path) => path.includes(entry));
			assert.deepEqual([await readsOfEntry(), others, bench.read("Long/7.md")], [[], [], "x"]);
			await undo(entry);
			assert.notDeepEqual(await readsOfEntry(), []);
			assert.deepEqual(await app.snapshot(), before);
		});

		await t.test("an edit leaves the other bytes alone", async () => {
			await bench.turn([read("Windows.md"), edit("Windows.md", "three", "four")]);
			assert.equal(bench.read("Windows.md"), "\ufeffone\r\ntwo\nfour\r\n");
		});

		await t.test("a write that the disk refuses leaves no entry, and spares the turn's other changes", async () => {
			await app.page.evaluate(() => {
				const { vault } = window.app;
				const create = vault.createBinary.bind(vault);
				vault.createBinary = (path, ...rest) =>
					path === "Bad.md" ? Promise.reject(new Error("EIO")) : create(path, ...rest);
			});
			const bad = write("Bad.md", "x");
			assert.deepEqual(await entriesOf(() => bench.turn([bad])), []);
			const [name, ...more] = await entriesOf(() => bench.turn([write("G1.md", "1"), bad, write("G2.md", "2")]));
			const { changes } = await app.inCore("historyEntry", name);
			assert.deepEqual([changes.map(({ path }) => path), more], [["G1.md", "G2.md"], []]);
			assert.deepEqual([bench.read("G1.md"), bench.read("Bad.md")], ["1", undefined]);
		});

		await t.test("undo asks before it overwrites a later edit", async () => {
			const [name] = await entriesOf(() => bench.turn([read("Later.md"), write("Later.md", "By DSH")]));
			bench.write("Later.md", "By the owner");
			assert.deepEqual(await undo(name), { isDone: false, conflicts: ["Later.md"] });
			assert.equal(bench.read("Later.md"), "By the owner");
		});

		await t.test("a turn goes on after the plugin restarts, and after its entry is undone", async () => {
			const steps = [write("One.md", "1"), bash("true"), write("Two.md", "2"), bash("true"), write("Three.md", "3")];
			const pauses = [() => app.restart(), () => undo(bench.journals().at(-1))];
			const onAsk = () =>
				pauses
					.shift()()
					.then(() => eventually(sync))
					.then(allow);
			const names = await entriesOf(() => bench.turn(steps, { onAsk }));
			assert.deepEqual(
				names.map((name) => bench.header(name).title.split(" Go.")[0]),
				["Chat:", "Undo: Chat:", "Chat:"],
			);
			const contents = ["One.md", "Two.md", "Three.md"].map((path) => bench.read(path));
			assert.deepEqual(contents, [undefined, undefined, "3"]);
		});

		await t.test("subagents and workflow workers count to the turn that started them", async () => {
			const workers = ["W1.md", "W2.md"].map((path) => `() => agent(${JSON.stringify(script([write(path, "w")]))})`);
			const meta = { name: "work", description: "Work" };
			const steps = [
				write("Top.md", "t"),
				use("workflow", { meta, script: `await parallel([${workers}]); return 1` }),
				use("subagent", {
					description: "Help",
					prompt: script([read("Tea.md"), read("Tea.md"), write("Sub.md", "s")]),
				}),
			];
			const names = await entriesOf(async () => {
				const { chat } = await bench.turn(steps, { onAsk: allow });
				await chat.say("Meanwhile.");
				await until("the subagent", () => bench.read("Sub.md"));
			});
			assert.equal(names.length, 1);
			const { changes } = await app.inCore("historyEntry", names[0]);
			assert.deepEqual(changes.map(({ path }) => path).sort(), ["Sub.md", "Top.md", "W1.md", "W2.md"]);
		});

		await t.test("gaining code asks once, also under full access", async () => {
			const full = { permission: "gatehouse-full-access" };
			const refused = await entriesOf(async () => {
				const { asks } = await bench.turn([write("Run.md", CODE)], full);
				assert.match(asks.join(), /^Create Run.md.\nThis writes code.*\[\+\] app.vault.delete/s);
				const { texts } = await bench.turn([write("run.js", "1")], { permission: "danger-full-access" });
				assert.match(texts[0], /This writes code.*this permission mode cannot ask/);
			});
			assert.deepEqual([refused, bench.read("Run.md"), bench.read("run.js")], [[], undefined, undefined]);

			await bench.turn([write("Run.md", CODE)], { ...full, onAsk: allow });
			const steps = [write("Run2.md", CODE, WIDER), write("Plain.md", "x", WIDER)];
			const { asks } = await bench.turn(steps, { permission: "read-only", onAsk: allow });
			assert.equal(asks.length, 2);
			assert.match(asks[0], /This writes code.*escalate sandbox/s);
			assert.deepEqual([bench.read("Run.md"), bench.read("Run2.md"), bench.read("Plain.md")], [CODE, CODE, "x"]);
		});

		await t.test("unsaved text is read, found and never overwritten", async () => {
			await app.edit("Typed.md");
			const type = (text) =>
				app.page.evaluate((text) => {
					const view = window.app.workspace.activeEditor;
					view.requestSave = Object.assign(() => {}, { cancel() {} });
					view.editor.replaceRange(text, view.editor.offsetToPos(view.editor.getValue().length));
				}, text);
			const chat = await bench.chat({ cwd: bench.vault });
			const say = async (steps, options) => (await chat.say("Go.", steps, options)).results.at(-1).text;
			await type("with mint");
			assert.match(await say([use("grep", { pattern: "mint" })]), /with mint/);
			await type(" and honey");
			assert.match(await say([read("Typed.md")]), /with mint and honey/);
			await type(", hot");
			assert.match(await say([write("Typed.md", "gone")]), /changed since it was read/);
			const onAsk = () => type("!").then(allow);
			assert.match(await say([read("Typed.md"), write("Typed.md", CODE)], { onAsk }), /CONFLICT/);

			await say([read("Typed.md"), edit("Typed.md", "Green", "Black")]);
			const shown = await app.page.evaluate(() => window.app.workspace.activeEditor.editor.getValue());
			assert.deepEqual([shown, bench.read("Typed.md")], Array(2).fill("Black tea\nwith mint and honey, hot!"));
		});

		await t.test("a change of the rules holds from the next call", async () => {
			await app.inCore("changeSettings", { hiddenFolders: [], readOnlyFolders: [] });
			const steps = [bash("echo open"), read("Diary/a.md")];
			const { asks, texts } = await bench.turn(steps, { permission: "gatehouse-full-access" });
			assert.deepEqual(asks, []);
			assert.match(texts.join(), /open.*Green tea/s);
		});
	}));
