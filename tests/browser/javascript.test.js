import assert from "node:assert/strict";
import { UNHURRIED } from "./plugin-helpers.js";
import { assertHas, checkRows, gives, throws } from "./rows.js";
import { appTest, script } from "./support.js";

const ORDINARY = [
	["return [Date.now() > 1e12, new Date().getTime() > 1e12, typeof Date()]", gives([true, true, "string"])],
	[
		"return new Date(0) instanceof Date && new Date(Date.UTC(2024, 1, 29)).toISOString()",
		gives("2024-02-29T00:00:00.000Z"),
	],
	["return new Set(Array.from({ length: 20 }, Math.random)).size > 1", gives(true)],
	['return new Intl.NumberFormat("de").format(1234.5)', gives("1.234,5")],
	['return [(1234.5).toLocaleString("de"), "I".toLocaleLowerCase("tr")]', gives(["1.234,5", "ı"])],
	['return new Date(0).toLocaleDateString("en-GB", { timeZone: "UTC" })', gives("01/01/1970")],
	['return ["z", "ä", "B"].sort((a, b) => a.localeCompare(b, "de"))', gives(["ä", "B", "z"])],
	['return [...new Intl.Segmenter().segment("a👍🏽")].map((it) => it.segment)', gives(["a", "👍🏽"])],
	["return await new Promise((resolve) => setTimeout(resolve, 1, 7))", gives(7)],
	[
		"let n = 0; return new Promise((end) => { const id = setInterval(() => ++n === 3 && (clearInterval(id), end(n))); })",
		gives(3),
	],
	[
		"let n = 0; clearTimeout(setTimeout(() => n++)); await new Promise((end) => setTimeout(end, 5)); return n",
		gives(0),
	],
	["return new Promise((resolve) => queueMicrotask(() => resolve(1)))", gives(1)],
	[
		'const url = new URL("../b?q=1", "https://a.test/x/y"); url.searchParams.set("r", "é"); return url',
		gives("https://a.test/b?q=1&r=%C3%A9"),
	],
	['return new TextDecoder().decode(new TextEncoder().encode("é😀"))', gives("é😀")],
	['return [btoa("hi"), atob("aGk=")]', gives(["aGk=", "hi"])],
	["const copy = structuredClone({ m: new Map([[1, new Date(5)]]) }); return copy.m.get(1).getTime()", gives(5)],
	["return [...new Float32Array([0.5]), ...new Float64Array([0.1])]", gives([0.5, 0.1])],
	["return new DataView(new Float64Array([1.5]).buffer).getFloat64(0, true)", gives(1.5)],
	["return [Object.groupBy([1, 2], (n) => n % 2), [2, 1].toSorted()]", gives([{ 0: [2], 1: [1] }, [1, 2]])],
	["return [1, 2].values().map((n) => n * 2).toArray()", gives([2, 4])],
	["async function* f() { yield 1; } return Array.fromAsync(f())", gives([1])],
	['return "a1".replace(/(?<n>\\d)/, "<$<n>>") + 2n ** 64n', gives("a<1>18446744073709551616")],
	["class A { #x = 1; static { A.y = 2; } get x() { return this.#x; } } return [new A().x, A.y]", gives([1, 2])],
	[
		'class E extends Error { constructor() { super(); this.name = "E"; this.message = "m"; } } return `${new E()}`',
		gives("E: m"),
	],
	[
		'function A() {} A.prototype.toString = () => "a"; const o = {}; o.constructor = 1; return [`${new A()}`, o]',
		gives(["a", { constructor: 1 }]),
	],
	[
		'const counts = {}; for (const word of ["valueOf", "a"]) counts[word] = 1; return counts',
		gives({ valueOf: 1, a: 1 }),
	],
	["globalThis.mine = 1; mine += 1; return [mine, globalThis.mine]", gives([2, 2])],
	["const api = 1, console = 2, Temporal = 3, utils = 4; return [api, console, Temporal, utils]", gives([1, 2, 3, 4])],
	['return [Function("a", "return a + 1")(1), (0, eval)("1 + 2"), this === undefined]', gives([2, 3, true])],
	["return [typeof nothing, typeof(nothing), typeof typeof nothing]", gives(["undefined", "undefined", "string"])],
	["const seen = []; using it = { [Symbol.dispose]: () => seen.push(2) }; seen.push(1); return seen", gives([1, 2])],
	["#!/usr/bin/env node\nreturn 1 // no line end", gives(1)],
	["\uFEFFconst $gatehouse = 1;\r\nreturn typeof $gatehouse", gives("number")],
];

const TEXT_THAT_SES_REFUSES = [
	['return "<!-- a --> import(b) eval(c)"', gives("<!-- a --> import(b) eval(c)")],
	["// <!-- import(a) -->\n/* --> eval(b) */ return 1", gives(1)],
	["return `<!--${1}--> import (`", gives("<!--1--> import (")],
	["return String.raw`-->\\n${1}<!--`", gives("-->\\n1<!--")],
	['return ["a<!--b-->c".replace(/<!--.*?-->/g, ""), /-->/.source]', gives(["ac", "-->"])],
	["let n = 3, runs = 0; while (n-->0) runs++; return runs", gives(3)],
	['const o = { import(n) { return n; }, "-->": 2 }; return [o.import(1), o["-->"]]', gives([1, 2])],
	['return import("a.js")', throws(/Dynamic import\(\) is not allowed/, { line: 1 })],
	['return Function("return imp" + "ort(\'a.js\')")()', throws(/import/)],
	['return eval("1")', throws(/Direct eval/)],
];

const ERRORS = [
	["\n\nreturn mistyped", throws("mistyped is not defined", { line: 3 })],
	["\nmistyped = 1", throws("mistyped is not defined", { line: 2 })],
	["function f() {\n  return null.x;\n}\nf()", throws(/null/, { line: 2 })],
	["1;\r\n2;\r3;\nthrow new Error('mine')", throws("mine", { line: 4 })],
	['const a = "\u2028";\nthrow new Error("mine")', throws("mine", { line: 2 })],
	['/* -->\n */ const a = /-->/;\nthrow new Error("mine")', throws("mine", { line: 3 })],
	['\nthrow "text"', throws("text", { line: 2 })],
	["throw { a: 1 }", throws("{ a: 1 }", { line: 1 })],
	["throw null", throws("null")],
	["throw new Error()", throws("Error was thrown without a message.")],
	["throw Object.assign(new Error('x'), { code: 'missing-permission' })", throws("x", { code: undefined })],
	['\nJSON.parse("{")', throws(/JSON/, { line: 2 })],
	['\nnew URL("x")', throws(/Invalid URL/, { line: 2 })],
	['\natob("*")', throws(/atob/, { line: 2 })],
	["\nutils.tag('')", throws("A tag needs a name.", { line: 2 })],
	["await 1;\nawait Promise.reject(new Error('later'))", throws("later", { line: 2 })],
	["setTimeout(() => {\n  null.x;\n});\nawait new Promise(() => {})", throws(/null/, { line: 2 })],
	["const f = () => f();\nf()", throws(/call stack/, { line: 1 })],
	["\nawait api.vault.read('a.md')", throws(/vault:read/, { code: "missing-permission", line: 2 })],
	["1;\nconst = 2", throws("Unexpected token '='", { line: 2 })],
	["if (1) {\n1;", throws("Unexpected end of the code", { line: 2 })],
	["}); (async () => {", throws("Unexpected token '}'", { line: 1 })],
	["with ({}) {}", throws(/strict mode/)],
	["export const a = 1", throws(/Only a module can export/)],
	["Promise.reject(new Error('dropped')); await new Promise((end) => setTimeout(end, 5)); return 1", gives(1)],
];

const tooLarge = (message) => ({ status: "validation-error", code: "limit-exceeded", message });

const RESULTS = [
	["", gives(null)],
	...["undefined", "NaN", "-Infinity"].map((value) => [`return ${value}`, gives(null)]),
	[
		'return [false, 0, "", null, 0.1 + 0.2, { b: [], a: {} }]',
		gives([false, 0, "", null, 0.1 + 0.2, { b: [], a: {} }]),
	],
	["return Promise.resolve(1)", gives(1)],
	[
		"return { a: undefined, f() {}, m: new Map([[1, 2]]), s: new Set([1]), l: [undefined] }",
		gives({ m: {}, s: {}, l: [null] }),
	],
	["return [1, , 3]", gives([1, null, 3])],
	[
		'return [new Date(0), utils.link("A"), utils.tag("t"), { toJSON: () => 1 }]',
		gives(["1970-01-01T00:00:00.000Z", "[[A]]", "#t", 1]),
	],
	['return { format: "markdown", content: utils.link("A") }', gives({ format: "markdown", content: "[[A]]" })],
	["const shared = {}; return [shared, shared]", gives([{}, {}])],
	['return "😀".slice(0, 1) + "\\\\ud83d"', gives("\uFFFD\\ud83d")],
	["return () => 1", throws(/it is a function/)],
	["return Symbol()", throws(/it is a symbol/)],
	["return { a: [1n] }", throws(/result\.a\[0\] is a BigInt/)],
	["const o = { n: 1 }; o.me = o; return o", throws(/result\.me is a circular reference/)],
	['return { get a() {\nthrow new Error("getter"); } }', throws("getter", { line: 2 })],
	['return "x".repeat(16_000_001)', tooLarge(/16,000,000 characters in a result/)],
	["return new Array(1e9)", tooLarge(/characters in a result/)],
	['let a = ["x".repeat(1e4)]; for (let n = 0; n < 50; n++) a = [a, a]; return a', tooLarge(/characters in a result/)],
	["let a = []; for (let n = 0; n < 1e4; n++) a = [a]; return a", tooLarge(/100 levels of nesting/)],
];

const NOT_JSON = [
	["new Date()", /it is an instance of Date/],
	["Temporal.Now.instant()", /an instance of Temporal\.Instant/],
	["new Uint8Array(1)", /an instance of Uint8Array/],
	["new (class Own {})()", /an instance of Own/],
	['utils.link("A")', /utils\.link/],
	["NaN", /it is NaN/],
	["1n", /a bigint/],
	["{ a: { b: undefined } }", /its member \.a\.b is undefined/],
	["[1, , 3]", /its member \[1\] is undefined/],
	["{ toJSON() { return 1; } }", /\.toJSON is a function/],
	["((o) => (o.me = o))({})", /a circular reference/],
].map(([value, message]) => [
	`\nawait api.yaml.stringify(${value})`,
	throws(message, { code: "invalid-argument", line: 2 }),
]);

const EXPRESSIONS = [
	["{ a: 1 }", gives({ a: 1 })],
	["await Promise.resolve(2) // remark", gives(2)],
	["/* remark */ 1, 2", gives(2)],
	['[typeof utils, slugify("A b"), typeof api.vault.read]', gives(["undefined", "a-b", "function"])],
	["1 +\nmistyped", throws("mistyped is not defined", { line: 2 })],
	[" ", throws("The expression is empty.")],
	["1 +", throws("Unexpected end of the code", { line: 1 })],
	...["1;", "const a = 1", "return 1", "1) + (2", "1); (2", "// remark"].map((text) => [text, throws(/Unexpected/)]),
];

appTest("scripts are ordinary JavaScript", { data: UNHURRIED }, async (app, context) => {
	const table = (name, rows, execute = app.execute) => context.test(name, (inner) => checkRows(inner, execute, rows));
	await table("the language and its library", ORDINARY);
	await table("text that only looks like HTML or an import", TEXT_THAT_SES_REFUSES);
	await table("errors, with the user's own line", ERRORS);
	await table("results become JSON", RESULTS);
	await table("arguments must be JSON, which is checked before the permission", NOT_JSON);
	await table("expressions", EXPRESSIONS, app.executeExpression);

	await context.test("a failed call can be caught, and has a code", async () => {
		const body = "return api.vault.read('no.md').catch((error) => [error instanceof Error, error.code])";
		assert.deepEqual(await app.run("vault:read", body), [true, "not-found"]);
	});
	await context.test("the header counts towards the line, also after many calls", async () => {
		const body = "for (let n = 0; n < 150; n++) await api.vault.exists('a');\nawait api.vault.read('no.md');";
		assertHas(await app.execute(script("vault:read", body)), { code: "not-found", line: 3 });
	});
	await context.test("a stack holds only the script's own frames", async () => {
		const stack = await app.run([], "function f() {\nreturn new Error('x').stack; }\nreturn f()");
		assert.equal(stack, "Error: x\n    at f (script.safe-js:2)\n    at script.safe-js:3");
	});
});
