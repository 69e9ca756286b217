// What the benchmark measures. A row has a `name`, and one of:
//
// - `script`: run through the inter-plugin API, under `permissions`. Gatehouse runs `ourScript` instead, if given.
//   `before(app, files)` prepares each run, and what `after(app)` gives is compared along with the script's value.
// - `blocks(run)`: the blocks of a note, each with the text that it `shows`, timed in the reading view.
//   `atLaunch` times the "load" of the plugin or its "first block", on a new page whose vault is that note alone.
//   `longOutput` counts the frame that draws the result as well, and adds a line for the longest task.

const LIST_NOTES = `const notes = (await api.vault.list()).files.filter((file) => file.extension === "md");`;
const CHECKSUM = `const checksum = (text) => text.length + text.charCodeAt(text.length >> 1);`;
const SCRATCH = "Scratch.md";

// The sources differ from run to run, so no cache can answer, and none of them contains the text that it shows.
const sums = (count) => (run) =>
	Array.from({ length: count }, (_, index) => ({
		script: `return "Sum: " + (${run * count} + ${index}) + ".";`,
		shows: `Sum: ${run * count + index}.`,
	}));

const markdownRow = (kind, toLine) => ({
	name: `Render 5,000 lines: ${kind}`,
	permissions: ["output:render-rich"],
	longOutput: true,
	blocks: () => [
		{
			script: `
				const lines = Array.from({ length: 5000 }, (_, i) => (${toLine})(i));
				return { format: "markdown", content: lines.join("\\n") + "\\n\\nEnd of " + lines.length + " lines." };`,
			shows: "End of 5000 lines.",
		},
	],
});

async function openScratchNote(app) {
	// Short paragraphs, since the editor parses the whole of one again after each change.
	await app.write(SCRATCH, Array.from({ length: 1000 }, (_, i) => `This is paragraph ${i}.`).join("\n\n"));
	await app.edit(SCRATCH);
}

export const ROWS = [
	{ name: "Evaluate main.js and onload", atLaunch: "load", blocks: sums(1) },
	{ name: "First block after launch", atLaunch: "first block", blocks: sums(1) },
	{ name: "One block, source to output", blocks: sums(1) },
	{ name: "A note with 50 blocks", blocks: sums(50) },
	{
		name: "Read all notes at once",
		permissions: ["vault:read"],
		script: `${LIST_NOTES} ${CHECKSUM}
			const results = await Promise.all(notes.map(({ path }) => api.vault.read(path)));
			return results.reduce((sum, { content }) => sum + checksum(content), 0);`,
	},
	{
		name: "List, then read each in turn",
		permissions: ["vault:read"],
		script: `${LIST_NOTES} ${CHECKSUM}
			let sum = 0;
			for (const { path } of notes) sum += checksum((await api.vault.read(path)).content);
			return sum;`,
	},
	{
		name: "getFileCache of all notes at once",
		permissions: ["vault:read", "metadata:read"],
		script: `${LIST_NOTES}
			const caches = await Promise.all(notes.map(({ path }) => api.metadata.getFileCache(path)));
			const count = (part) => caches.reduce((sum, { value }) => sum + (value[part]?.length ?? 0), 0);
			const done = caches.filter(({ value }) => value.frontmatter?.status === "done");
			return [done.length, ...["links", "headings", "tags", "listItems"].map(count)];`,
	},
	{
		name: "Filter all notes by a property",
		permissions: ["vault:read", "metadata:read"],
		script: `${LIST_NOTES}
			const found = [];
			for (const { path } of notes) {
				const { frontmatter } = (await api.metadata.getFileCache(path)).value;
				if (frontmatter?.status === "done") found.push(path.length + frontmatter.rating);
			}
			return [found.length, found.reduce((sum, it) => sum + it, 0)];`,
		ourScript: `
			const { notes } = await api.metadata.query({ where: { status: "done" } });
			return [notes.length, notes.reduce((sum, it) => sum + it.path.length + it.frontmatter.rating, 0)];`,
	},
	{
		name: "Search the text of all notes",
		permissions: ["vault:read"],
		script: `${LIST_NOTES}
			const texts = await Promise.all(notes.map(({ path }) => api.vault.read(path)));
			const hitsIn = (text) => text.split("\\n").filter((line) => line.includes("garden river plan")).length;
			return texts.reduce((sum, { content }) => sum + hitsIn(content.toLowerCase()), 0);`,
		ourScript: `return (await api.vault.search("garden river plan")).hits.length;`,
	},
	{
		name: "vault.list",
		permissions: ["vault:read"],
		script: `
			const { files } = await api.vault.list();
			return [files.length, files.reduce((sum, { path, stat }) => sum + path.length + (stat?.size ?? 0), 0)];`,
	},
	{
		name: "getResolvedLinks",
		permissions: ["metadata:read"],
		script: `
			const sources = Object.values((await api.metadata.getResolvedLinks()).links);
			return [sources.length, sources.reduce((sum, targets) => sum + Object.keys(targets).length, 0)];`,
	},
	{
		name: "3 million Math calls",
		script: `
			let sum = 0;
			for (let i = 0; i < 1e6; i++) sum += Math.floor(Math.sqrt(Math.abs(i - 5e5)));
			return sum;`,
	},
	{
		name: "5,000 unrelated calls in turn",
		permissions: ["vault:read"],
		script: `
			let found = 0;
			for (let i = 0; i < 5000; i++) found += (await api.vault.exists("Area " + ((i * 7919) % 5000))).value;
			return found;`,
	},
	{
		name: "Modify 1,000 notes together",
		permissions: ["vault:modify"],
		script: `
			const text = "A line that the script wrote.\\n".repeat(50);
			const paths = Array.from({ length: 1000 }, (_, i) => "Drafts/" + i + ".md");
			return (await Promise.all(paths.map((path) => api.vault.modify(path, path + text)))).length;`,
		before: (app, files) =>
			app.page.evaluate(
				(texts) => {
					for (let i = 0; i < 1000; i++) window.host.write({ path: `Drafts/${i}.md`, text: texts[i % texts.length] });
					// The app indexes in a worker. Here that would fall into the time, so it waits until the run is over.
					window.host.releaseMetadata();
					window.host.holdMetadata();
				},
				Object.values(files).slice(0, 1000),
			),
		after: (app) =>
			app.page.evaluate(() => {
				const texts = Array.from({ length: 1000 }, (_, i) => window.host.read(`Drafts/${i}.md`));
				window.host.remove("Drafts");
				window.host.releaseMetadata();
				return texts;
			}),
	},
	{
		name: "1,000 editor reads in turn",
		permissions: ["editor:read"],
		script: `
			let length = 0;
			for (let line = 0; line < 2000; line += 2) length += (await api.editor.getLine(line)).value.length;
			return length;`,
		before: openScratchNote,
	},
	{
		name: "1,000 editor replaceRange in turn",
		permissions: ["editor:write"],
		script: `
			for (let line = 0; line < 2000; line += 2) await api.editor.replaceRange("That", { line, ch: 0 }, { line, ch: 4 });
			return null;`,
		before: openScratchNote,
		after: (app) => app.page.evaluate(() => window.app.workspace.activeEditor.editor.getValue()),
	},
	{
		name: "1,000 storage set and get in turn",
		permissions: ["storage:read", "storage:write"],
		script: `
			// The stored count of runs makes every value a new one, so that no write can be skipped.
			const run = ((await api.storage.get("runs")).value ?? 0) + 1;
			await api.storage.set("runs", run);
			let sum = 0;
			for (let i = 0; i < 1000; i++) {
				await api.storage.set("key-" + i, { count: i + run });
				sum += (await api.storage.get("key-" + i)).value.count;
			}
			return sum;`,
	},
	markdownRow("mixed", (i) => {
		const text = `Some **bold** and *slanted* text with [[Note ${i}]] and #tag.`;
		return [`## Part ${i}`, "", text, "", `- Item ${i}`, "- [ ] A task", "", "> A quotation", "", ""][i % 10];
	}),
	markdownRow("one list", (i) => `- Item **${i}** with [[Note ${i}]]`),
	markdownRow("one table", (i) => (i === 1 ? "| - | - | - |" : `| ${i} | **Cell** | [[Note ${i}]] |`)),
];
