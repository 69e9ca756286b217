// Markdown and HTML results: what they draw, and what they must never run or load.
import assert from "node:assert/strict";
import { serveLocally } from "./local-server.js";
import { appTest, eventually, fence, script } from "./support.js";

const returning = (result) => `return ${JSON.stringify(result)};`;
const rich = (format, content) => script("output:render-rich", returning({ format, content }));

/** Shows a note with one block, approves it, and gives its result. */
async function draw(app, source) {
	await app.write("Note.md", fence(source));
	await eventually(() => app.show("Note.md"));
	await app.approve();
	const result = app.block().locator(".gatehouse-result:not(.is-drawing)");
	await result.waitFor({ state: "attached" });
	return result;
}

const pathsOf = (requests) => requests.map(({ path }) => path);

/** Whatever the page began to load before this has arrived by the time it has. */
const loadMarker = (app, url) =>
	app.page.evaluate(
		(src) => new Promise((resolve) => Object.assign(new Image(), { onerror: () => resolve(), src })),
		`${url}/marker`,
	);

appTest("no processor sees a result", { files: { "HasSpy.md": fence("embedded", "spy") } }, async (app) => {
	await app.page.evaluate(() => {
		window.spied = [];
		window.host.makePlugin("spy").registerMarkdownCodeBlockProcessor("spy", (source) => window.spied.push(source));
	});
	const content = [
		"~~~spy\nplain\n~~~",
		"> ~~~spy\n> quoted\n> ~~~",
		"![[HasSpy]]",
		"```safe-js\nreturn 6 * 7\n```",
		'<pre><code class="language-spy">raw</code></pre><span class="internal-embed" src="HasSpy"></span>',
	];
	const result = await draw(app, rich("markdown", content.join("\n\n")));

	assert.deepEqual(await result.locator("pre").allTextContents(), ["plain\n", "quoted\n", "return 6 * 7\n", "raw"]);
	assert.equal(await result.locator("a.internal-link").textContent(), "HasSpy");
	assert.equal(await result.locator("code[class*=language], .internal-embed, .gatehouse-block").count(), 0);
	assert.deepEqual(await app.page.evaluate(() => window.spied), []);

	await app.show("HasSpy.md");
	assert.deepEqual(await app.page.evaluate(() => window.spied), ["embedded"]);
});

appTest("nothing remote loads without output:render-rich", {}, async (app, context) => {
	const { requests, url } = await serveLocally(context, {});
	const text = `![a](${url}/markdown) <img src="${url}/html">`;
	const items = [
		{ format: "markdown", content: text },
		{ format: "html", content: text },
		text,
		{ format: "table", title: text, columns: [text], rows: [[text]] },
		{ format: "list", items: [text] },
		{ format: "tasks", tasks: [{ path: text, line: 0, raw: `- [ ] ${text}` }] },
		{ format: "chart", type: "bar", labels: [text], series: [{ name: text, values: [1] }] },
	];
	const source = returning({ format: "sequence", items });
	await app.write("Plain.md", fence(source));
	await eventually(() => app.show("Plain.md"));
	await app.shows(/Showing Markdown needs the permission output:render-rich.*Showing HTML needs/s);
	await app.block().locator(".gatehouse-chart").waitFor();
	await loadMarker(app, url);
	assert.deepEqual(pathsOf(requests), ["/marker"]);

	await draw(app, script("output:render-rich", source));
	await eventually(() => assert.deepEqual(new Set(pathsOf(requests)), new Set(["/marker", "/markdown", "/html"])));
});

appTest("Markdown has links, maths, footnotes and callouts that fold", { files: { "Dune.md": "" } }, async (app) => {
	const maths = String.raw`$x^2$ $\href{https://a.example}{b}$`;
	const content = `[[Dune]] [[Emma]] ${maths} [^a]\n\n> [!tip]- More\n${"> line\n".repeat(300)}\n[^a]: Last.`;
	const result = await draw(app, rich("markdown", content));

	assert.deepEqual(await result.locator("a.is-unresolved").allTextContents(), ["Emma"]);
	assert.deepEqual(await result.locator("mjx-container").allTextContents(), ["x^2"]);

	const pieces = await result.locator(".callout-content").count();
	const shown = () => result.locator(".callout:not(.is-collapsed)").count();
	assert.deepEqual([pieces > 1, await shown()], [true, 0]);
	await result.getByText("More").click();
	assert.equal(await shown(), pieces);

	await result.locator("a.footnote-link").click();
	const { height } = app.page.viewportSize();
	await eventually(async () => assert.ok((await result.getByText("Last.").boundingBox()).y < height));
	await result.getByText("More").click();
	assert.equal(await shown(), 0);
});

for (const [name, format, toLine, opening = ""] of [
	["a Markdown list", "markdown", (word) => `- **${word}**`],
	["a Markdown table", "markdown", (word) => `| ${word} |`, "| head |\n|---|\n"],
	["HTML inside Markdown", "markdown", (word) => `<p onclick="x">${word}</p>`, "<div>\n"],
	["an HTML table", "html", (word) => `<tr onclick="x"><td>${word}</td></tr>`, "<table>"],
]) {
	appTest(`5,000 lines of ${name} are all drawn, in order`, {}, async (app) => {
		const words = Array.from({ length: 5000 }, (_, index) => `w${index}`);
		const result = await draw(app, rich(format, opening + words.map(toLine).join("\n")));
		assert.deepEqual((await result.textContent()).match(/w\d+/g), words);
		assert.equal(await result.locator("[onclick]").count(), 0);
	});
}

appTest("a huge paragraph is drawn whole, in slices", {}, async (app) => {
	const words = Array.from({ length: 60_000 }, (_, index) => `w${index}`);
	const result = await draw(app, rich("markdown", words.map((word) => `*${word}*`).join(" ")));
	assert.equal(await result.textContent(), words.join(" "));
	assert.ok((await result.locator(".gatehouse-deferred").count()) > 10);
});

for (const [name, result] of Object.entries({
	Markdown: '{ format: "markdown", content: "a\\n\\n".repeat(40_000) }',
	HTML: '{ format: "html", content: "a<br>".repeat(20_000) }',
	text: '"a\\n".repeat(80_000)',
	table: '{ format: "table", columns: ["b"], rows: Array(40_000).fill(["a"]) }',
})) {
	// Each step costs a pass over the page, so a step for each slice would take quadratic time.
	appTest(`400 slices of ${name} reach the page in few steps`, {}, async (app) => {
		await app.page.evaluate(() => {
			window.steps = 0;
			const isInResult = ({ target }) => target.closest(".gatehouse-result");
			const count = (changes) => (window.steps += Number(changes.some(isInResult)));
			new MutationObserver(count).observe(document.body, { childList: true, subtree: true });
		});
		const drawn = await draw(app, script("output:render-rich", `return ${result};`));
		assert.ok((await drawn.textContent()).match(/a/g).length >= 20_000);
		const steps = await app.page.evaluate(() => window.steps);
		assert.ok(steps > 0 && steps < 60, `It took ${steps} steps.`);
	});
}

const OUT = 'class="external-link" target="_blank" rel="noopener nofollow"';
const SANITISED = [
	['<b style="color: red" onclick="window.ran = 1">a</b>', '<b style="color: red">a</b>'],
	["<script>window.ran = 1</script><style>* { color: red }</style>a", "a"],
	['<img src="x" onerror="window.ran = 1">', "<img>"],
	['<iframe srcdoc="a"></iframe><object data="x"></object><embed src="x">', ""],
	['<base href="/x"><link rel="stylesheet" href="x"><meta http-equiv="refresh" content="0">a', "a"],
	['<form action="x"><input name="a"><button>b</button></form>', "b"],
	['<input type="checkbox">', '<input type="checkbox" disabled="">'],
	[
		'<a href="javascript:window.ran = 1">a</a><a href="obsidian://new">b</a><a href="//x">c</a>',
		"<a>a</a><a>b</a><a>c</a>",
	],
	['<a href="https://a.example/">a</a>', `<a href="https://a.example/" ${OUT}>a</a>`],
	['<a href="My%20Note">a</a>', '<a href="My%20Note" class="internal-link is-unresolved" data-href="My Note">a</a>'],
	['<img src="app://local/a.png"><img srcset="x 1x"><video poster="/x"></video>', "<img><img><video></video>"],
	[String.raw`<p style="background: url(x)">a</p><p style="background: u\72l(x)">b</p>`, "<p>a</p><p>b</p>"],
	['<svg onload="window.ran = 1"><image href="x"></image></svg>', "<svg><image></image></svg>"],
	['<p id="app" popover data-line="3">a</p>', '<p id="user-content-app">a</p>'],
	['<img name="body"><form><input name="childNodes"></form><i>a</i>', "<img><i>a</i>"],
	[
		'<math><mtext><table><mglyph><style><img src="x" onerror="window.ran = 1">',
		"<math><mtext><table></table></mtext></math>",
	],
];

appTest("HTML is sanitised", {}, async (app) => {
	const items = SANITISED.map(([content]) => ({ format: "html", content }));
	const requested = [];
	app.page.on("request", (request) => request.url().endsWith("/x") && requested.push(request.url()));
	const result = await draw(app, script("output:render-rich", returning({ format: "sequence", items })));

	const drawn = await result.locator(".gatehouse-foreign").evaluateAll((all) => all.map((el) => el.innerHTML));
	assert.deepEqual(
		drawn,
		SANITISED.map(([, expected]) => expected),
	);
	assert.equal(await app.page.evaluate(() => window.ran), undefined);
	assert.deepEqual(requested, []);
});

for (const format of ["html", "markdown"]) {
	appTest(`a result in ${format} cannot cover the app`, {}, async (app) => {
		const result = await draw(app, rich(format, '<div style="position: fixed; inset: 0">a</div>\n\nb'));
		assert.deepEqual(
			await result.getByText("a").boundingBox(),
			await result.locator(".gatehouse-foreign").boundingBox(),
		);
	});
}

appTest("the HTML helpers give text and load nothing", {}, async (app, context) => {
	const { requests, url } = await serveLocally(context, {});
	const html = JSON.stringify(`<p onclick="x"><b>a</b><img src="${url}/b"></p><script>c</script>`);
	const body = `return [await api.html.sanitize(${html}), await api.html.toMarkdown(${html})];`;
	assert.deepEqual(await app.run("helpers:use", body), [`<p><b>a</b><img src="${url}/b"></p>`, `**a**![](${url}/b)`]);
	await loadMarker(app, url);
	assert.deepEqual(pathsOf(requests), ["/marker"]);
});
