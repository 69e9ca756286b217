import assert from "node:assert/strict";
import { AUTO_ALLOW, UNHURRIED } from "./plugin-helpers.js";
import { assertHas, checkRows, gives, throws } from "./rows.js";
import { appTest, fence, script } from "./support.js";

const files = {
	"lib/m.js": "export const k = 2;\nexport function twice(n) { return n * k; }\nexport default 'main';",
	"lib/deep/nested.js":
		'import { twice } from "../m.js";\nimport near from "./near.js";\nexport const n = twice(near);',
	"lib/deep/near.js": "export default 3",
	"lib/index.js":
		'export * from "./m.js";\nexport * as all from "./m.js";\nexport { default as main, k as two } from "lib/m.js";',
	"lib/forms.js": `const a = 1, b = 2;
		export { a, b as default, b as "odd name" };
		export const { c, d: [e] } = { c: 3, d: [4] };
		export class F {}
		export async function* g() {}`,
	"lib/unnamed.js": "export default function () { return 5; }\n[1].length",
	"lib/counter.js": "export let count = 0;\nexport const add = () => ++count;",
	"lib/adds.js": 'import { add } from "./counter.js";\nadd();',
	"lib/waits.js": "export const late = await new Promise((resolve) => setTimeout(resolve, 1, 6));",
	"lib/windows.js": '\uFEFFimport { k } from "./m.js";\r\nexport const w = k;\r\nexport const fail = () => null.x;\r\n',
	"lib/Mein Modul é.js": "export default 7;",
	"lib/reads.js": '// @permission vault:read\nexport const read = () => api.vault.read("Notes/a.md");',
	"lib/peeks.js": "export const seen = typeof secret;",
	"lib/throws.js": '\nthrow "at load";',
	"lib/broken.js": "export const a = 1;\nconst = 2;",
	"lib/returns.js": "return 1;",
	"lib/lost.js": 'import "./gone.js";',
	"lib/wrong.js": '\nimport { none } from "./m.js";',
	"lib/a.js": 'import "./b.js";',
	"lib/b.js": 'import "./a.js";',
	"lib/self.js": 'import "./self.js";',
	"lib/folder.js/inside.md": "",
	"Private/secret.js": "export default 'secret';",
	".obsidian/secret.js": "export default 'secret';",
	"Linked/secret.js": "export default 'secret';",
	"Notes/a.md": "text",
	"Notes/beside.js": "export default 8;",
};

const IN_NOTE = { source: { path: "Notes/a.md" } };

const IMPORTS = [
	['import { k, twice as t } from "lib/m.js"; return t(k)', gives(4)],
	['import main, * as m from "lib/m.js"; return [main, Object.keys(m)]', gives(["main", ["default", "k", "twice"]])],
	['return k;\nimport {\nk\n} from "lib/m.js"', gives(2)],
	['import { n } from "lib/deep/nested.js"; return n', gives(6)],
	['import a from "./beside.js"; import b from "../lib/m.js"; return [a, b]', gives([8, "main"]), IN_NOTE],
	['import a from "./lib/m.js"; return a', gives("main")],
	[
		'import * as i from "lib/index.js"; return [Object.keys(i), i.all.k, i.main]',
		gives([["all", "k", "main", "twice", "two"], 2, "main"]),
	],
	[
		'import b, { a, "odd name" as o, c, e, F, g } from "lib/forms.js"; return [a, b, o, c, e, F.name, g.name]',
		gives([1, 2, 2, 3, 4, "F", "g"]),
	],
	['import f from "lib/unnamed.js"; return [f(), f.name]', gives([5, "default"])],
	['import { late } from "lib/waits.js"; return late', gives(6)],
	['\uFEFFimport { w } from "lib/windows.js";\r\nreturn w', gives(2)],
	['import a from "lib/Mein Modul e\u0301.js"; return a', gives(7)],
	['import { seen } from "lib/peeks.js"; const secret = 1; return seen', gives("undefined")],
	['// import "gone.js"\nreturn `import a from "gone.js"`.length', gives(23)],
	// Twice: a module is evaluated once in a run, its exports are live, and the next run starts afresh.
	...Array(2).fill([
		'import "lib/adds.js"; import { add, count } from "lib/counter.js"; add(); return count',
		gives(2),
	]),
	['import { k } from "lib/m.js"; k = 1', throws(/constant/)],
	['import * as m from "lib/m.js"; m.k = 1', throws(/read only/)],
];

const FAILURES = [
	['import "lib/gone.js"', throws(/Cannot import "lib\/gone\.js"\. .*does not exist/, { code: "not-found" })],
	['import "lib/lost.js"', throws(/Cannot import "\.\/gone\.js" in "lib\/lost\.js"/)],
	['import "lib/M.js"', throws(/another letter case/)],
	['import "lib/folder.js"', throws(/is a folder/)],
	['import "lib/a.js"', throws(/circle: lib\/a\.js → lib\/b\.js → lib\/a\.js/)],
	['import "lib/self.js"', throws(/circle: lib\/self\.js → lib\/self\.js/)],
	...["Notes/a.md", "lib/m", "fs", "", "https://a.test/m.js"].map((path) => [
		`import "${path}"`,
		throws(/Only \.js files/),
	]),
	...[".obsidian/secret.js", "/lib/m.js", "../lib/m.js", "lib/../lib/m.js", "Linked/secret.js"].map((path) => [
		`import "${path}"`,
		throws(/Cannot import/, { code: "path-refused" }),
	]),
	['import "../../lib/m.js"', { code: "path-refused" }, IN_NOTE],
	...["Private/secret.js", "private/secret.js", "Private/none.js"].map((path) => [
		`import "${path}"`,
		throws(`Cannot import "${path}". "${path}" does not exist.`, { code: "not-found" }),
	]),
	[
		'\nimport { none } from "lib/m.js"',
		throws('"lib/m.js" has no export named "none".', { line: 2, module: undefined }),
	],
	['import a from "lib/index.js"', throws(/has no default export/)],
	['import "lib/wrong.js"', throws(/no export named "none"/, { module: "lib/wrong.js", line: 2 })],
	['import "lib/broken.js"', throws(/Unexpected token/, { module: "lib/broken.js", line: 2 })],
	['import "lib/returns.js"', throws(/return/, { module: "lib/returns.js", line: 1 })],
	['import "lib/throws.js"', throws("at load", { module: "lib/throws.js", line: 2 })],
	['import { fail } from "lib/windows.js"; fail()', throws(/null/, { module: "lib/windows.js", line: 3 })],
	['if (true) { import "lib/m.js"; }', throws(/top level/)],
];

const READS = 'import { read } from "lib/reads.js"; return (await read()).content';
const PERMISSIONS = [
	[READS, throws(/vault:read/, { code: "missing-permission", permissions: [], module: "lib/reads.js", line: 2 })],
	[script("vault:read", READS), gives("text")],
	[script("vault:read lib/", READS), { code: "out-of-scope" }],
];

const vault = { files, symlinks: ["Linked"], data: { ...UNHURRIED, hiddenFolders: ["Private"] } };

appTest("a script imports the vault's modules", vault, (app, context) =>
	checkRows(context, app.execute, [...IMPORTS, ...FAILURES, ...PERMISSIONS]),
);

appTest("an import needs approval, even with auto-allow", { ...vault, ...AUTO_ALLOW }, async (app) => {
	const unattended = (code) => app.execute(script("core:read", code), { approvalMode: "skip-missing" });
	assertHas(await unattended("return 1"), gives(1));
	assertHas(await unattended('import "lib/m.js"'), { status: "permission-denied" });
	assertHas(await app.execute('import "lib/m.js"', { approvalMode: "skip-missing" }), { status: "permission-denied" });
});

const BLOCKS = [
	'import a from "./beside.js";\nreturn a',
	'import { fail } from "lib/windows.js";\nfail()',
	'import "lib/a.js"',
];

appTest(
	"blocks import too",
	{ ...vault, files: { ...files, "Notes/a.md": BLOCKS.map((it) => fence(it)).join("\n") } },
	async (app) => {
		await app.show("Notes/a.md");
		await app.shows(/circle/, 2);
		await app.approve(0);
		await app.shows("8", 0);
		await app.approve(1);
		await app.shows(/lib\/windows\.js, line 3: export const fail = \(\) => null\.x;/, 1);
		assert.equal(await app.page.locator(".modal").count(), 0);
	},
);
