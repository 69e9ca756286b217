// The types for outside editors.
import assert from "node:assert/strict";
import { posix } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { files, readDoc, scriptsIn } from "./example-vault.js";

const TYPES = readDoc("gatehouse.d.ts");
const [, JSCONFIG] = /^```json\n(.*)$/m.exec(readDoc("scripts.md"));

/** What TypeScript says of the example vault with these files added, set up as the guide says and in strict mode. */
function complaints(added, extraOptions) {
	const vault = { ...files, "gatehouse.d.ts": TYPES, ...added };
	const texts = new Map(Object.entries(vault).map(([path, text]) => [posix.join("/vault", path), text]));
	const strict = { strict: true, allowJs: true, checkJs: true, noEmit: true, skipDefaultLibCheck: true, types: [] };
	const settings = { ...JSON.parse(JSCONFIG).compilerOptions, ...strict, ...extraOptions };
	const { options, errors } = ts.convertCompilerOptionsFromJson(settings, "/vault");
	const host = {
		...ts.createCompilerHost(options),
		getCurrentDirectory: () => "/vault",
		directoryExists: undefined,
		fileExists: (path) => texts.has(path),
		getSourceFile: (path, version) => ts.createSourceFile(path, texts.get(path) ?? ts.sys.readFile(path), version),
	};
	const roots = [...texts.keys()].filter((path) => !path.endsWith(".md"));
	return [...errors, ...ts.getPreEmitDiagnostics(ts.createProgram(roots, options, host))].map(
		({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`,
	);
}

/** A script's body goes into a function, whose result has to be text or a view. */
function asModule(script) {
	const [head] = /^(?:(?:\/\/|import ).*\n)*/.exec(script);
	const returns = "/** @returns {Promise<string | null | Gatehouse.View | Gatehouse.FileText>} */";
	return `${head}${returns}\nexport async function run() {\n${script.slice(head.length)}\n}`;
}

test("the scripts in the example vault and the guide fit the types", () => {
	const notes = Object.entries({ ...files, guide: readDoc("scripts.md") });
	const modules = notes.flatMap(([path, text]) => scriptsIn(text).map((it, at) => [`${path}.${at}.js`, asModule(it)]));
	assert.ok(modules.length >= 19, `Only ${modules.length} scripts were found.`);
	assert.deepEqual(complaints(Object.fromEntries(modules)), []);
});

test("the types catch mistakes, and need nothing from a browser", () => {
	const mistakes = {
		"argument.js": "await api.vault.read(1); return null;",
		"edit.js": 'await api.vault.edit("a.md", { find: "a" }); return null;',
		"method.js": 'await api.ui.notify("a"); return null;',
		"result.js": 'return (await api.vault.read("a.md")).text;',
		"view.js": 'return { format: "table", rows: [] };',
	};
	const modules = Object.entries(mistakes).map(([path, source]) => [path, asModule(source)]);
	const found = complaints(Object.fromEntries(modules), { lib: ["es2022"] });
	assert.deepEqual(
		found.map((complaint) => /(\w+\.js):/.exec(complaint)?.[1]),
		Object.keys(mistakes),
	);
});
