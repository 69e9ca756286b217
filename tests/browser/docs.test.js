// Takes the code examples out of the README and the docs, and runs them.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { files, readDoc, scriptsIn } from "./example-vault.js";
import { pluginHelpers, UNHURRIED } from "./plugin-helpers.js";
import { appTest, eventually, fence } from "./support.js";

test("no page has an example that is not run here", () => {
	const pages = ["../README.md", ...readdirSync(new URL("../../docs", import.meta.url))];
	const withFences = (language) =>
		pages.filter((page) => page.endsWith(".md") && new RegExp(`^\\s*\`\`\`(${language})$`, "m").test(readDoc(page)));
	assert.deepEqual(withFences("safe-js.*"), ["../README.md", "scripts.md", "views.md"]);
	assert.deepEqual(withFences("js|javascript"), ["plugins.md"]);
});

appTest("the README's block lists the books by rating", { files }, async (app) => {
	const [source, ...others] = scriptsIn(readDoc("../README.md"));
	assert.deepEqual(others, []);
	await app.write("Readme.md", fence(source));
	await eventually(() => app.show("Readme.md"));
	await app.approve();
	await app.shows(/^BookRatingFrankenstein5Emma4The Time Machine\d/);
});

/** For each section of the guide that has a script: what it shows, and what else to do or check. */
const GUIDE = {
	Blocks: { shows: "59 days", needsNoApproval: true },
	Permissions: { shows: "One under the shed's gutter would water both beds." },
	"Its own note": { shows: "Guide.md: draft" },
	Queries: { shows: "Frankenstein, Emma" },
	Tasks: { shows: /^\s*Fit the lights #weekend\s*Turn the Compost #weekend\s*$/ },
	Search: { shows: /^NoteLineSeed saving1$/ },
	"Patch and edit": {
		shows: "Saved.",
		waitsForRun: true,
		async check(app) {
			assert.match(await app.read("Books/Middlemarch.md"), /^---\nauthor: George Eliot\nstatus: read\nrating: 5\n---/);
			assert.match(await app.read("Projects/Garden.md"), /a raised bed\n.*#weekend\n- \[ \] Sow beans\n$/);
		},
	},
	"Stored values": {
		shows: "Runs so far: 1",
		async check(app) {
			await app.closeNote();
			await app.show("Guide.md");
			await app.shows("Runs so far: 2");
		},
	},
	Prompts: {
		shows: "Poetry",
		waitsForRun: true,
		answer: (app) => app.page.getByRole("option", { name: "Poetry" }).click(),
	},
	Modules: { shows: "★★★★☆" },
	Console: {
		shows: "Done.",
		needsNoApproval: true,
		check: async (app) =>
			assert.equal(await app.block().locator(".gatehouse-console-line").textContent(), "so far { count: 2 }"),
	},
	Errors: { shows: "Not written yet." },
};

appTest("every script in the guide does what it says", { files }, async (app, context) => {
	const sections = readDoc("scripts.md").split(/^## /m);
	const scripts = sections.flatMap((text) => scriptsIn(text).map((source) => [text.split("\n", 1)[0], source]));
	assert.deepEqual(
		scripts.map(([title]) => title),
		Object.keys(GUIDE),
	);
	for (const [title, source] of scripts) {
		await context.test(title, async () => {
			const { shows, needsNoApproval, waitsForRun, answer, check } = GUIDE[title];
			await app.closeNote();
			await app.write("Guide.md", `---\nstatus: draft\n---\n${fence(source)}`);
			await eventually(() => app.show("Guide.md"));
			if (!needsNoApproval) await app.approve();
			if (waitsForRun) await app.click("Run");
			await answer?.(app);
			await app.shows(shows);
			await check?.(app);
		});
	}
});

appTest("the guide's expressions and its lists of globals are true", {}, async (app) => {
	const guide = readDoc("scripts.md");
	const [, expression] = /globals: `` `safe-js: (.*?)`/.exec(guide);
	assert.equal((await app.executeExpression(expression)).value, "1.5 kB");
	const [, inline] = /^\| `` (`safe-js: .*?`)/m.exec(guide);
	await app.write("Inline.md", inline);
	await eventually(() => app.show("Inline.md"));
	await app.page.locator(".markdown-reading-view .gatehouse-inline", { hasText: /^42$/ }).waitFor();

	const rows = /^\| Present.*?\n\n/ms.exec(guide)[0].trim().split("\n");
	const named = (column) =>
		rows.flatMap((row) => [...row.split("|")[column].matchAll(/`([\w.]+)`/g)].map(([, name]) => name));
	const tests = [...named(1), ...named(2)].map((name) => `typeof ${name} === "undefined" ? [] : "${name}"`);
	assert.ok(named(1).includes("Temporal") && named(2).includes("fetch"));
	assert.deepEqual(await app.run([], `return [${tests}].flat();`), named(1));
});

const VIEWS = scriptsIn(readDoc("views.md"));

appTest(
	"each view in the manual draws",
	{ files: { "Note.md": VIEWS.map((it) => fence(it)).join("\n") } },
	async (app) => {
		const marks = ["pre", ".callout mark", "progress", "td a.tag", "li li", "input", "rect", "[data-level='4']", "ul"];
		assert.equal(VIEWS.length, marks.length);
		await app.show("Note.md");
		for (const [index, mark] of marks.entries()) {
			if (VIEWS[index].includes("@permission")) await app.approve(index);
			await app.block(index).locator(`.gatehouse-result ${mark}`).first().waitFor();
		}
	},
);

appTest("the manual's task can be ticked in the example vault", { files }, async (app) => {
	await app.write("Note.md", fence(VIEWS.find((source) => source.includes('"tasks"'))));
	await eventually(() => app.show("Note.md"));
	await app.block().getByRole("checkbox").click();
	await eventually(async () => assert.match(await app.read("Projects/Bicycle.md"), /\[x\] Replace the brake pads/));
});

appTest(
	"the examples in docs/plugins.md give what they say",
	{ init: pluginHelpers, data: UNHURRIED, files: { "Inbox/a.md": "" } },
	async (app) => {
		const manual = readDoc("plugins.md");
		const examples = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code).join("\n");
		const claims = [...examples.matchAll(/^(.*); \/\/ → (.*)$/gm)];
		const body = claims.reduce(
			(code, [line, left, right]) => code.replace(line, () => `seen.push([${left}, ${right}]);`),
			examples,
		);
		const seen = await app.page.evaluate(
			`allowing(async function () { const seen = []; ${body}; return seen; }.bind(host.makePlugin("example")))`,
		);
		assert.ok(claims.length > 0);
		assert.equal(seen.length, claims.length);
		for (const [actual, claimed] of seen) assert.deepEqual(actual, claimed);
	},
);
