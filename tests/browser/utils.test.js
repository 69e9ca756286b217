import assert from "node:assert/strict";
import { UNHURRIED } from "./plugin-helpers.js";
import { checkRows, gives, throws } from "./rows.js";
import { appTest } from "./support.js";

/** Each row is an expression, and its value or a pattern for what it throws. */
const asRows = (table) => table.map(([code, value]) => [code, value instanceof RegExp ? throws(value) : gives(value)]);

const TIME = asRows([
	["[today() instanceof Temporal.PlainDate, now() instanceof Temporal.ZonedDateTime]", [true, true]],
	// Midnight may pass between two of the calls, but not twice.
	["[0, 1].some(() => yesterday().until(today()).days === 1 && today().until(tomorrow()).days === 1)", true],
	['today("Pacific/Pago_Pago").until(today("Pacific/Kiritimati")).days >= 1', true],
	[
		'[now("Asia/Tokyo").offset, now().calendarId, now().timeZoneId === Temporal.Now.timeZoneId()]',
		["+09:00", "iso8601", true],
	],
	["Math.abs(now().epochMilliseconds - Date.now()) < 3_600_000", true],
	['today("Nowhere/Land")', /time ?zone|Nowhere/i],
	["[duration(90_000).milliseconds, duration(-1).sign]", [90_000, -1]],
	["duration(1.5)", /whole number/],
	["duration(Infinity)", /whole number/],
	[
		'[" pt1h ", "-P1D", "2w 3d", "1h 30m", "1 H 5M"].map((it) => duration(it))',
		["PT1H", "-P1D", "P2W3D", "PT1H30M", "PT1H5M"],
	],
	[
		'["1y 2mo", "1s 2ms 3us 4ns", "1d 2d", "-1h -5m"].map((it) => duration(it))',
		["P1Y2M", "PT1.002003004S", "P3D", "-PT1H5M"],
	],
	...["1h30m", "", "1", "1h later", "1.5h", "3 days"].map((text) => [`duration("${text}")`, /is not a duration/]),
	['duration("1h -5m")', /mixes positive and negative/],
	["duration({ hours: 2 })", "PT2H"],
	['Temporal.PlainDate.from("2024-01-31").add({ months: 1 })', "2024-02-29"],
	['Temporal.ZonedDateTime.from("2024-03-30T12:00[Europe/Berlin]").add({ hours: 24 }).hour', 13],
	['Temporal.PlainDate.from("2024-02-29").toLocaleString("de", { dateStyle: "long" })', "29. Februar 2024"],
	['Temporal.PlainTime.from("13:05").toLocaleString("en-GB", { timeStyle: "short" })', "13:05"],
	["[Temporal, Temporal.Now, Temporal.PlainDate.prototype].every(Object.isFrozen)", true],
]);

const link = (path, more) => ({ kind: "link", path, subpath: null, display: null, embed: false, ...more });
const file = (path, name, basename, extension, parent) => ({ path, name, basename, extension, parent });

const VALUES = asRows([
	['{ ...link(" A ") }', link("A")],
	['{ ...link("![[A/B#C^d|x|y]]") }', link("A/B", { subpath: "#C^d", display: "x|y", embed: true })],
	['{ ...link("A^b|x", "y", { embed: true }) }', link("A", { subpath: "^b", display: "y", embed: true })],
	[
		'((it) => [it.toMarkdown(), `${it}`, it, Object.isFrozen(it)])(link("!A#b", "c"))',
		[...Array(3).fill("![[A#b|c]]"), true],
	],
	...['"#Heading"', '" "', '"[[]]"'].map((target) => [`link(${target})`, /needs a path/]),
	["link(1)", /must be a string/],
	['file(" a/b/c.d.md ")', file("a/b/c.d.md", "c.d.md", "c.d", "md", "a/b")],
	['[".a", "a.", "a"].map((it) => file(it))', [".a", "a.", "a"].map((name) => file(name, name, name, "", ""))],
	[
		'file({ path: "a", type: "folder", stat: { size: 1 } })',
		{ ...file("a", "a", "a", "", ""), type: "folder", stat: { size: 1 } },
	],
	['file({ path: "a", type: "other", stat: 1 })', file("a", "a", "a", "", "")],
	[
		'((it) => [it.kind, `${it}`, it.link("x", { embed: true }), Object.isFrozen(it)])(file("a/b.md"))',
		["file", "a/b.md", "![[a/b.md|x]]", true],
	],
	['file(" ")', /needs a path/],
	["file({})", /must be a string/],
	['{ ...tag(" ##a  b/c ") }', { kind: "tag", name: "a-b/c", levels: ["a-b", "c"] }],
	['[tag("a"), `${tag("#a")}`, Object.isFrozen(tag("a"))]', ["#a", "#a", true]],
	['tag("#")', /needs a name/],
]);

const TEXT = asRows([
	[
		"[0, 0.5, 999, 1000, 999999, -1500, 1e15].map((n) => formatBytes(n))",
		["0 B", "1 B", "999 B", "1.0 kB", "1000.0 kB", "-1.5 kB", "1000.0 TB"],
	],
	["[1023, 1024, 2 ** 30].map((n) => formatBytes(n, { binary: true }))", ["1023 B", "1.0 KiB", "1.0 GiB"]],
	["[-1, 2.9, 99].map((decimals) => formatBytes(1234, { decimals }))", ["1 kB", "1.23 kB", "1.2340000000 kB"]],
	...["NaN", '"1"'].map((value) => [`formatBytes(${value})`, /finite number/]),
	[
		'[" Crème Brûlée! ", "ﬁ ２", "Йод が 한글", "?!"].map((it) => slugify(it))',
		["creme-brulee", "fi-2", "йод-が-한글", ""],
	],
	['slugify("A b", { separator: "$&", lowercase: false })', "A$&b"],
	...['""', '"x"', '" "'].map((separator) => [`slugify("a", { separator: ${separator} })`, /separator/]),
	["slugify(1)", /must be a string/],
]);

appTest("the utilities", { data: UNHURRIED }, async (app, context) => {
	await checkRows(context, app.executeExpression, [...TIME, ...VALUES, ...TEXT]);
	const names = "today yesterday tomorrow now duration link file tag formatBytes slugify".split(" ");
	assert.deepEqual(await app.run([], "return [Object.keys(utils), typeof today]"), [names, "undefined"]);
});

function removeTemporalFromWorkers() {
	window.Blob = new Proxy(Blob, {
		construct: (target, [parts, options]) =>
			new target(
				options?.type === "text/javascript" ? ['"use strict"; delete self.Temporal;', ...parts] : parts,
				options,
			),
	});
}

appTest(
	"Temporal, where the browser has none",
	{ data: UNHURRIED, init: removeTemporalFromWorkers },
	async (app, context) => {
		assert.equal(await app.run([], 'return `${Temporal.Now.instant}`.includes("[native code]")'), false);
		await checkRows(context, app.executeExpression, TIME);
	},
);
