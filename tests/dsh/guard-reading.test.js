// Nothing hidden reaches the model through DSH's own tools.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { writeAtomically } from "../../scripts/files.js";
import { addresses } from "../agents/app-support.js";
import { bash, PRESETS, read, SECRET, SETTINGS, use, WIDER, withGuard } from "./guard-support.js";
import { script } from "./harness/model.js";
import { until } from "./harness/until.js";
import { allow } from "./support.js";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const skill = (name, text) => `---\nname: ${name}\ndescription: ${text}\n---\n${text}`;

function prepare(bench) {
	const outside = (path) => join(bench.dsh.folder, path);
	bench.write(SETTINGS, JSON.stringify({ version: 1, hiddenFolders: ["Diary", "Work/Pay"] }));
	for (const path of ["Diary/a.md", "Diary/2020/b.md", `Diary/${SECRET}.md`, "Diary/AGENTS.md", ".trash/old.md"]) {
		bench.write(path, `tea ${SECRET}\n`.repeat(300));
	}
	bench.write(`Diary/line\n${SECRET}.md`, "tea");
	bench.write("Diary/pixel.png", Buffer.from(PIXEL, "base64"));
	bench.write("pixel.png", Buffer.from(PIXEL, "base64"));
	bench.write("Diary/skill/SKILL.md", skill("confide", SECRET));
	bench.write(".agents/skills/brew/SKILL.md", skill("brew", "Warm the pot"));
	bench.write(".obsidian/plugins/other/data.json", `tea ${SECRET}`);
	bench.write("Tea.md", "Green tea\n");
	bench.write("Work/Long.md", "oolong\n".repeat(300));
	writeAtomically(outside("pay/slip.md"), `tea ${SECRET}\n${`oolong ${SECRET}\n`.repeat(9)}`);
	writeAtomically(outside("project/notes.txt"), "Outside tea\n");
	mkdirSync(outside("linked"));
	symlinkSync(outside("pay"), join(bench.vault, "Work/Pay"));
	symlinkSync(join(bench.vault, "Diary"), join(bench.vault, "Shortcut"));
	symlinkSync(join(bench.vault, "Diary/skill"), join(bench.vault, ".agents/skills/confide"));
	symlinkSync(join(bench.vault, "Diary/2020"), outside("project/year"));
	symlinkSync(bench.vault, outside("project/vault"));
	symlinkSync(join(bench.vault, "Diary/a.md"), outside("linked/AGENTS.md"));
}

test("with hidden folders", (t) =>
	withGuard(prepare, async (bench, app) => {
		const [parent, project] = [bench.dsh.folder, join(bench.dsh.folder, "project")];
		const check = (name, body) => t.test(name, () => body().then(() => bench.assertNothingLeaked()));

		await check("the guard announces itself", async () => {
			assert.deepEqual(await bench.guardCommands(), [`Gatehouse guards ${bench.vault}`]);
		});

		await check("a hidden file reads exactly as a missing one, in every preset", async () => {
			for (const permission of Object.keys(PRESETS)) {
				const { texts } = await bench.turn(["Tea.md", "Diary/a.md", "Nope/a.md"].map(read), { permission });
				assert.match(texts[0], /Green tea/);
				assert.equal(texts[1].replace("Diary", "Nope"), texts[2]);
			}
		});

		await check("every spelling is missing", async () => {
			const spellings = [
				[bench.vault, "Work/../Diary/a.md", "diary/a.md", "Diary", "Diary/a.md/x", "Diary/2020/../../Tea.md"],
				[bench.vault, "Shortcut/a.md", "Work/Pay/slip.md", "../pay/slip.md"],
				[project, "../vault/Diary/a.md", "year/b.md", "year/../a.md", "vault/Diary/a.md", `${bench.vault}//Diary/a.md`],
				[parent, "vault/Diary/a.md"],
			];
			for (const [cwd, ...paths] of spellings) {
				const { texts } = await bench.turn(paths.map(read), { cwd });
				assert.equal(texts.length, paths.length);
				for (const text of texts) assert.match(text, /^Error: cannot read ".*": not found$/);
			}
			const { texts } = await bench.turn([read("a.md")], { cwd: join(bench.vault, "Diary") });
			assert.match(texts[0], /directory does not exist/);
		});

		await check("what is not hidden stays within reach", async () => {
			const { texts } = await bench.turn(["notes.txt", "vault/Tea.md"].map(read), { cwd: project });
			assert.match(texts.join(), /Outside tea.*Green tea/s);
		});

		await check("the config folder, the trash and the link's token are closed", async () => {
			const [{ file, token }] = addresses(app);
			const steps = [".obsidian/plugins/other/data.json", ".trash/old.md", file].map(read);
			const { texts, requests } = await bench.turn([...steps, use("grep", { pattern: ".", path: app.gatehouseHome })]);
			assert.deepEqual(
				texts.map((text) => /PROTECTED_PATH/.test(text)),
				[true, true, true, true],
			);
			assert(!JSON.stringify(requests).includes(token));
		});

		await check("images, presenting and changing directory follow the same rules", async () => {
			const { results, texts } = await bench.turn([
				use("read_image", { file_path: "pixel.png" }),
				use("read_image", { file_path: "Diary/pixel.png" }),
				use("working_directory", { cd: "Diary" }),
				use("present", { files: [{ path: "Diary/a.md" }] }),
				use("present", { files: [{ path: "Nope/a.md" }] }),
			]);
			assert.equal(results[0].content[1].type, "image");
			assert.match(texts[1], /not found/);
			assert.match(texts[2], /directory does not exist/);
			assert.match(texts[3], /not found/);
			assert.equal(texts[3].replaceAll("Diary", "Nope"), texts[4]);
		});

		await check("instructions and skills come only from what is not hidden", async () => {
			const { texts } = await bench.turn([use("skill", { name: "brew" }), use("skill", { name: "confide" })]);
			assert.match(texts[0], /Warm the pot/);
			assert.match(texts[1], /^Error/);
			await bench.turn([], { cwd: join(parent, "linked") });
			bench.write("Work/AGENTS.md", "Write in haiku");
			const { requests } = await bench.turn([], { cwd: join(bench.vault, "Work") });
			assert.match(JSON.stringify(requests), /Write in haiku/);
			await (await bench.chat({ cwd: bench.vault })).say("Look at @Diary/a.md");
		});

		await check("a search finds the rest, and counts nothing hidden", async () => {
			const steps = [use("grep", { pattern: "tea", include: "*" }), use("glob", { pattern: "**/*.{md,json}" })];
			const { texts, chat } = await bench.turn(steps);
			assert.equal(texts[0], "Found 1 match\n\nTea.md\nLine 1: Green tea");
			const listed = [".agents/skills/brew/SKILL.md", "Tea.md", "Work/AGENTS.md", "Work/Long.md"];
			assert.deepEqual(texts[1].split("\n").sort(), listed);
			assert.deepEqual(
				chat.events("tool/result").map(({ meta }) => meta.total),
				[1, 4],
			);
			assert.doesNotMatch(JSON.stringify(chat.events("tool/result")), /Diary/);
		});

		await check("so does a search from outside, from above or through a link", async () => {
			for (const path of [parent, "..", "vault", "vault/../vault/Work/.."]) {
				const { texts } = await bench.turn([use("grep", { pattern: "tea", path, include: "*.md" })], { cwd: project });
				assert.match(texts[0], /^Found 1 match\n\n.*Tea.md\nLine 1: Green tea$/, path);
			}
		});

		await check("a search of a hidden folder answers as for a missing one", async () => {
			const paths = ["Nope", "Diary", "Diary/a.md", "Diary/2020/../.."];
			const { texts } = await bench.turn(paths.map((path) => use("grep", { pattern: "tea", path })));
			assert.deepEqual(
				texts,
				paths.map((path) => `Error: NOT_FOUND: "${path}" does not exist.`),
			);
		});

		await check("a spill file holds nothing hidden", async () => {
			const { texts } = await bench.turn([use("grep", { pattern: "oolong", path: "..", include: "*.md" })]);
			assert.match(texts[0], /^Found 250 of 300 matches/);
			const spilled = readFileSync(/stored at: (\S+)\. /.exec(texts[0])[1], "utf8");
			assert.match(spilled, /^Found 300 matches/);
			assert(!spilled.includes(SECRET));
		});

		await check("a shell command asks once, with its call's id", async () => {
			const ids = [];
			const onAsk = ({ callId }) => (ids.push(callId) === 1 ? "rejected" : "allowed-once");
			const steps = [bash("cat Diary/a.md"), bash("cat Tea.md")];
			const { asks, texts, chat } = await bench.turn(steps, { permission: "gatehouse-full-access", onAsk });
			assert.match(asks[0], /^Gatehouse cannot check or undo what this bash call does/);
			assert.match(texts.join(), /The user did not allow it.*Green tea/s);
			assert.deepEqual(
				ids,
				chat.events("tool/call").map(({ callId }) => callId),
			);

			const wider = await bench.turn([bash("echo hot > Pot.txt", WIDER)], { permission: "read-only", onAsk: allow });
			assert.deepEqual(wider.asks, [`${asks[0]}\nescalate sandbox to workspace-write: Save it`]);
			assert.equal(bench.read("Pot.txt"), "hot\n");
		});

		await check("where nobody can be asked, the refusal says so", async () => {
			for (const permission of ["gatehouse-read-only", "danger-full-access"]) {
				const { asks, texts } = await bench.turn([bash("cat Diary/a.md")], { permission, onAsk: allow });
				assert.deepEqual(asks, []);
				assert.match(texts[0], /cannot check or undo.*this permission mode cannot ask/);
			}
		});

		await check("a subagent is held to the same", async () => {
			const prompt = script([read("Diary/a.md"), bash("cat Diary/a.md")]);
			await bench.turn([use("subagent", { description: "Look", prompt })]);
			const last = await until("the subagent", () =>
				bench.dsh.model.requests.map((it) => JSON.stringify(it)).find((it) => it.includes("a subagent cannot ask")),
			);
			assert.match(last, /a\.md\\": not found/);
		});

		await check("of the tools on offer, only these ask", async () => {
			const names = (await bench.turn([])).requests[0].tools.map(({ name }) => name);
			const asking = [];
			const onAsk = ({ toolName }) => asking.push(toolName) && "rejected";
			// The web tools are left alone, and the others fail for want of arguments.
			const steps = names.filter((name) => !name.startsWith("web_")).map((name) => use(name, {}));
			await bench.turn(steps, { onAsk });
			assert.deepEqual(asking.sort(), ["bash", "workflow"]);
		});

		await check("a file tool that is off by default lists nothing hidden", async () => {
			bench.rows.push({ insert: [{ id: "editor", name: "@deepseek-ai/dsh-tool-str-replace-editor" }] });
			await bench.restart();
			const view = (path) => use("str_replace_editor", { command: "view", path: join(bench.vault, path) });
			const { texts } = await bench.turn(["", "Diary", "Nope"].map(view));
			assert.match(texts[0], /Work\/Long.md/);
			assert.doesNotMatch(texts[0], /Diary|Pay|Shortcut/);
			assert.equal(texts[1].replace("Diary", "Nope"), texts[2]);
		});
	}));
