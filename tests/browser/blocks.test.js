import assert from "node:assert/strict";
import { appTest, eventually, fence, script } from "./support.js";

const noteOf = (...fences) => ({ "Note.md": fences.join("\n") });

const CASES = [
	[fence('return "two\\nlines"'), "two\nlines"],
	[fence("return { a: [1] }"), '{\n  "a": [\n    1\n  ]\n}'],
	[fence(""), "null"],
	[fence('{ sum: 1 + 2, slug: slugify("A b") }', "safe-js-expression"), /"sum": 3,\s+"slug": "a-b"/],
	[fence("1;", "safe-js-expression"), /SyntaxError/],
	[fence("// @permission core:read\n1", "safe-js-expression"), /cannot declare permissions/],
	[
		fence("return 1;", "safe-js-debug"),
		/status: success\ncodeHash: f58b7c3af621b52a\w+\npermissions: \nelapsedMs: \d+\nvalue: 1/,
	],
	[fence("\n// @permission Vault:Read"), /is not a permission.*Line 2: \/\/ @permission Vault:Read/],
	[fence("// @permission vault:reed"), /Unknown permission "vault:reed"/],
	[fence("await api.vault.list()"), /api\.vault\.list needs the permission vault:read.*Line 1/],
	[fence("await api.path.normalize(new Date())"), /JSON/],
	[fence('return "x".repeat(17e6)'), /Over the limit of 16,000,000 characters in a result/],
	[fence("const o = { n: 1 }; o.me = o; return o"), /result\.me is a circular reference/],
	[fence("const a = 1;\nlet = ;"), /SyntaxError.*Line 2: let = ;/],
	[fence('import x from "lib/none.js"'), /Cannot import "lib\/none\.js".*does not exist/],
	[fence('return { format: "tabel", columns: [], rows: [] }'), /"tabel" is not a format/],
	[fence("return 7"), "7"],
];

appTest(
	"each block shows its result, or what is wrong with it",
	{ files: noteOf(...CASES.map(([it]) => it)) },
	async (app) => {
		await app.show("Note.md");
		for (const [index, [, expected]] of CASES.entries()) await app.shows(expected, index);
	},
);

appTest(
	"a refused path is named in the block",
	{ files: noteOf(fence(script("vault:read", 'await api.vault.read("../x.md")'))) },
	async (app) => {
		await app.show("Note.md");
		await app.approve();
		await app.shows(/The path "\.\.\/x\.md" is refused.*Line 2/);
	},
);

appTest(
	"console lines and the failing line show in the note",
	{ files: noteOf(fence('console.log("hi")\nconst r = null\nreturn r.size')) },
	async (app) => {
		await app.show("Note.md");
		await app.shows(/^TypeError: .*Line 3: return r\.size$/);
		await eventually(async () => assert.equal(await app.block().locator(".gatehouse-console").textContent(), "hi"));
	},
);

const WAITING = fence("await new Promise((resolve) => setTimeout(resolve, 60000));");
const patient = { executionTimeoutMs: 100_000 };

const SLIPS = noteOf(fence("for(;;){}"), fence("const o={n:1}; o.me=o; return o"), fence("return 7"));

appTest(
	"an endless loop stalls neither typing nor its neighbours, also after a restart",
	{ files: { ...SLIPS, "Typing.md": "" }, data: patient },
	async (app) => {
		for (const typed of ["one", "two"]) {
			await app.show("Note.md");
			await app.edit("Typing.md");
			await app.shows("7", 2);
			await app.page.keyboard.type(typed);
			assert.match(await app.page.locator(".cm-content").innerText(), new RegExp(typed));
			await app.shows(/circular/, 1);
			await app.shows("Running…", 0);
			await app.restart();
		}
	},
);

appTest("an endless loop ends at the time limit", { files: SLIPS, data: { executionTimeoutMs: 2000 } }, async (app) => {
	await app.show("Note.md");
	await app.shows(/time limit of 2 s/, 0);
	await app.shows("7", 2);
});

appTest("a slow block can be stopped", { files: noteOf(WAITING), data: patient }, async (app) => {
	await app.show("Note.md");
	await app.click("Stop");
	await app.shows(/cancelled/);
});

appTest(
	"a block that was running when the app died waits for a click",
	{ files: noteOf(WAITING), data: patient },
	async (app) => {
		await app.show("Note.md");
		await app.shows("Running…");
		await app.restart();
		await app.show("Note.md");
		await app.shows("Running…");
		await app.restart({ crash: true });
		await app.show("Note.md");
		await app.shows(/was running when Obsidian last closed/);
		await app.click("Run");
		await app.shows("Running…");
	},
);

appTest("an unloaded block is cancelled and shows nothing", { files: { "Note.md": "" } }, async (app) => {
	const source = script(
		"ui:notify",
		'for (;;) { await api.ui.notice("tick"); await new Promise((r) => setTimeout(r, 100)); }',
	);
	await app.page.evaluate((note) => void (window.drawn = window.host.render(note, "Note.md")), fence(source));
	await app.click("Review");
	await app.click("Allow");
	await eventually(async () => assert.ok((await app.notices()).length > 1));
	const [count, text] = await app.page.evaluate(async () => {
		window.drawn.unload();
		await window.drawn.done;
		return [window.host.notices().length, window.drawn.el.textContent];
	});
	await app.page.waitForTimeout(600);
	assert.equal((await app.notices()).length, count);
	assert.equal(await app.page.evaluate(() => window.drawn.el.textContent), text);
});

appTest(
	"with debug blocks off, nothing runs",
	{ files: noteOf(fence("console.log(1)", "safe-js-debug")), data: { debugBlocksEnabled: false } },
	async (app) => {
		await app.show("Note.md");
		await app.shows(/switched off/);
		assert.equal(await app.block().locator(".gatehouse-console").textContent(), "");
	},
);

appTest(
	"a missing permission can be added with a click, and still needs approval",
	{ files: { "Note.md": `\ufeffTop\r\n\r\n${fence("return api.app.getVaultName()").replaceAll("\n", "\r\n")}` } },
	async (app) => {
		const before = await app.read("Note.md");
		await app.show("Note.md");
		await app.click("Add // @permission core:read");
		await app.shows(/needs your approval/);
		assert.equal(await app.read("Note.md"), before.replace("return", "// @permission core:read\r\nreturn"));
	},
);

const OWN_PATH = fence(script("note:read", "return (await api.note.read())?.path ?? 'no note'"));

appTest(
	"a block knows its own note, not the one around it",
	{ files: { "Part.md": OWN_PATH, "Whole.md": "![[Part]]" } },
	async (app) => {
		await app.show("Whole.md");
		await app.approve();
		await app.shows("Part.md");
		const drawnWithoutNote = async (note) => {
			const { el, done } = window.host.render(note, "");
			await done;
			return el.textContent.trim();
		};
		assert.equal(await app.page.evaluate(drawnWithoutNote, OWN_PATH), "no note");
	},
);

const SLOW_TABLE = fence(
	'await new Promise((resolve) => setTimeout(resolve, 200));\nreturn { format: "table", columns: ["c"], rows: [["a|b"]] };',
);

appTest("an export waits for the output, and freezing changes only the block", { files: {} }, async (app) => {
	const cellAtExport = async (note) => {
		const { el, done, unload } = window.host.render(note, "Note.md", { sectionInfo: false });
		await done;
		const cell = el.querySelector("td")?.textContent;
		unload();
		return cell;
	};
	assert.equal(await app.page.evaluate(cellAtExport, SLOW_TABLE), "a|b");

	const note = `\ufeff# Top  \n\n${SLOW_TABLE}\nEnd`.replaceAll("\n", "\r\n");
	await app.write("Note.md", note);
	await app.edit("Note.md");
	await app.page.evaluate(() => window.app.workspace.activeEditor.editor.setCursor({ line: 3, ch: 0 }));
	await app.command("gatehouse:freeze-block");
	const frozen = "\ufeff# Top  \r\n\r\n| c |\r\n| --- |\r\n| a\\|b |\r\n\r\nEnd";
	await eventually(async () => assert.equal(await app.read("Note.md"), frozen));
});

appTest(
	"freezing never runs a block that writes",
	{ files: noteOf(fence(script("vault:create", 'await api.vault.create("x.md", "")'))) },
	async (app) => {
		await app.edit("Note.md");
		await app.command("gatehouse:freeze-block");
		await app.click("Allow");
		await eventually(async () => assert.match((await app.notices()).join(), /has to be run by hand first/));
		assert.equal(await app.read("x.md"), null);
	},
);

// A stand-in for Prism's grammar that knows one keyword.
appTest(
	"our fences are coloured in the editor",
	{ files: noteOf(fence("return 1"), fence("return 2", "other")) },
	async (app) => {
		await app.page.evaluate(async () => {
			const prism = await window.obsidian.loadPrism();
			prism.tokenize = (code) =>
				code.split(/(return)/).map((it) => (it === "return" ? { type: "keyword", content: it } : it));
		});
		await app.edit("Note.md");
		await eventually(async () =>
			assert.deepEqual(await app.page.locator(".cm-content .token.keyword").allTextContents(), ["return"]),
		);
	},
);

appTest(
	"a block that needs another plugin's permission recovers when that plugin loads",
	{ files: noteOf(fence(script("weather:read", "return 1"))) },
	async (app) => {
		await app.show("Note.md");
		await app.shows(/Unknown permission/);
		await app.page.evaluate(() => {
			const api = window.app.plugins.getPlugin("gatehouse").api.forPlugin(window.host.makePlugin("weather"));
			const words = { name: "See the weather", description: "", grantGuidance: "" };
			api.registerPermission({ id: "weather:read", severity: "low", standalone: true, ...words });
		});
		await app.shows(/needs your approval.*See the weather/);
	},
);
