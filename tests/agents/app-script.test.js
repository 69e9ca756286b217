import assert from "node:assert/strict";
import { hasText } from "../browser/owner-support.js";
import { linkedTest } from "./app-support.js";
import { assertResult, fails } from "./run-case.js";

const files = {
	"Tea.md": "---\ncups: 2\n---\n#drink\n- [ ] brew",
	"Milk.md": "[[Tea]] #drink",
	"Diary/Monday.md": "secret [[Tea]] #drink #private\n- [ ] secret task",
};

linkedTest("a script answers from the whole vault, with what is being typed", { files }, async (app, { call }) => {
	await app.typeInto("Milk.md", " warm");
	const code = `const { notes } = await api.metadata.query({ tag: "drink" });
		console.log("found", notes.length);
		return [notes.map((note) => note.path).sort(), (await api.vault.read("Milk.md")).content];`;
	const value = [["Diary/Monday.md", "Milk.md", "Tea.md"], "[[Tea]] #drink warm"];
	assertResult(await call("run_script", { code }), { value, console: ["found 3"] });
	assertResult(await call("run_script", { code: "" }), { value: null });
});

const LOOKS = [
	'api.metadata.query({ include: ["links", "backlinks", "headings"] })',
	"api.vault.tasks({})",
	'api.vault.search("secret")',
	"api.vault.list()",
	'api.vault.read(["Diary", "Monday.md"].join("/"))',
	'api.vault.readMany(["Diary/Monday.md"]).then(({ files }) => files.map((file) => file.content))',
	"api.metadata.getResolvedLinks()",
];

linkedTest("a script sees no more than its agent, whoever ran before it", { files }, async (app, seeing) => {
	const blind = await app.addAgent(["--hide", "Diary"]);
	for (const look of LOOKS) {
		const code = `return ${look}.catch((error) => error.code);`;
		assert.match(JSON.stringify((await seeing.call("run_script", { code })).value), /secret|Diary/, look);
		assert.doesNotMatch(JSON.stringify((await blind.call("run_script", { code })).value), /secret|Diary|private/, look);
	}
});

linkedTest(
	"a script can only read, whatever it declares",
	{ files, flags: ["--approval", "none"] },
	async (app, agent) => {
		const before = await app.snapshot();
		await app.edit("Tea.md");
		for (const [permission, action] of [
			["vault:modify", 'api.vault.modify("Tea.md", "")'],
			["vault:create", 'api.vault.create("New.md", "")'],
			["editor:read", "api.editor.getValue()"],
			["ui:notify", 'api.ui.notice("x")'],
			["storage:write", 'api.storage.set("a", 1)'],
			["network:request", 'api.network.requestUrl("http://localhost/")'],
		]) {
			const code = `// @permission ${permission}\nawait ${action};`;
			assertResult(await agent.call("run_script", { code }), fails("DENIED", /line 2.*only read/));
		}
		const code = "return [typeof require, typeof process, typeof app];";
		assertResult(await agent.call("run_script", { code }), { value: ["undefined", "undefined", "undefined"] });
		assert.deepEqual(await app.snapshot(), before);
	},
);

linkedTest("a failure gives its line and what was logged", { files }, async (_app, { call }) => {
	for (const [code, expected] of [
		['console.log("hi");\nconst r = null;\nreturn r.size;', fails("INVALID_ARGUMENT", /line 3.*null[^]*console: hi/)],
		["const a = 1;\nconst = ;", fails("INVALID_ARGUMENT", /line 2/)],
		['import x from "Tea.js";', fails("INVALID_ARGUMENT")],
		['return "x".repeat(1_000_001);', fails("TOO_LARGE")],
	]) {
		assertResult(await call("run_script", { code }), expected);
	}
});

linkedTest(
	"an endless script ends at the time limit",
	{ data: { executionTimeoutMs: 1000 } },
	async (_app, { call }) => {
		assertResult(await call("run_script", { code: "for (;;) {}" }), fails("TIMEOUT", /time limit of 1 s/));
		assertResult(await call("run_script", { code: "return 7;" }), { value: 7 });
	},
);

linkedTest("under --approval all the owner sees the code", { flags: ["--approval", "all"] }, async (app, { call }) => {
	const result = call("run_script", { code: "return 6 * 7;" });
	await hasText(app.dialog, /return 6 \* 7;/);
	await app.click("Allow");
	assertResult(await result, { value: 42 });
});
