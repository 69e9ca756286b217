// What is measured on each vault. A row has a `name`, its `permissions`, and a `script` in which `note`, `folder` and
// `word` are those of the vault. `expects(vault)` works the answer out from the generated files.
//
// A row that writes has `leaves(vault)` instead: the texts that files must then have, or null for none. Each of its
// runs is undone, and `undo` names a line for the time that this takes. `inEditor` opens the note first.

const notesOf = ({ files }) => Object.entries(files).filter(([path]) => path.endsWith(".md"));
const inFolder = (vault) => notesOf(vault).filter(([path]) => path.startsWith(`${vault.folder}/`));
const sum = (notes, count) => notes.reduce((total, [, text]) => total + count(text), 0);
const matches = (pattern) => (text) => text.match(pattern)?.length ?? 0;
const nameOf = (path) => path.replace(/^.*\/|\.md$/g, "");
const linkers = (vault) => notesOf(vault).filter(([, text]) => text.includes(`[[${nameOf(vault.note)}]]`));
const changed = (change) => (vault) => ({ [vault.note]: change(vault.files[vault.note]) });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const ROWS = [
	{
		name: "readMany, 100 notes",
		permissions: ["vault:read"],
		script: `
			const paths = (await api.vault.list(folder)).files.filter((it) => it.stat).map((it) => it.path);
			return (await api.vault.readMany(paths)).files.reduce((sum, it) => sum + it.content.length, 0);`,
		expects: (vault) => sum(inFolder(vault), (text) => text.length),
	},
	{
		name: "search",
		permissions: ["vault:read"],
		script: `return (await api.vault.search(word)).hits.length;`,
		expects: (vault) => sum(notesOf(vault), (text) => text.split("\n").filter((it) => it.includes(vault.word)).length),
	},
	{
		name: "query, the top 20",
		permissions: ["metadata:read"],
		script: `
			const { notes } = await api.metadata.query({ where: { status: "done" }, sort: "-rating", limit: 20 });
			return notes.map((it) => it.frontmatter.rating);`,
		expects: (vault) =>
			notesOf(vault)
				.flatMap(([, text]) => /^status: done\nrating: (\d)/m.exec(text)?.[1] ?? [])
				.map(Number)
				.sort((one, other) => other - one)
				.slice(0, 20),
	},
	{
		name: "tasks, all open",
		permissions: ["vault:read"],
		script: `return (await api.vault.tasks({ done: false })).tasks.length;`,
		expects: (vault) => sum(notesOf(vault), matches(/^- \[ \]/gm)),
	},
	{
		name: "Backlinks of a note",
		permissions: ["metadata:read"],
		script: `
			const { notes } = await api.metadata.query({ folder, sort: "path", limit: 1, include: ["backlinks"] });
			return notes[0].backlinks.length;`,
		expects: (vault) => linkers(vault).filter(([path]) => path !== vault.note).length,
	},
	{
		name: "A note's cache and tags",
		permissions: ["metadata:read"],
		script: `
			const [{ value }, { tags }] = await Promise.all([api.metadata.getFileCache(note), api.metadata.getAllTags(note)]);
			return [value.headings.length, tags.length > 2];`,
		expects: ({ files, note }) => [matches(/^#+ /gm)(files[note]), true],
	},
	{
		name: "create, 100 in turn",
		permissions: ["vault:create"],
		script: `for (let i = 0; i < 100; i++) await api.vault.create(folder + "/New " + i + ".md", word + i);`,
		leaves: ({ folder, word }) => Object.fromEntries(times(100, (i) => [`${folder}/New ${i}.md`, word + i])),
	},
	{
		name: "append, 100 in turn",
		permissions: ["vault:modify"],
		script: `for (let i = 0; i < 100; i++) await api.vault.append(note, word + i + "\\n");`,
		leaves: (vault) => changed((text) => text + times(100, (i) => `${vault.word}${i}\n`).join(""))(vault),
	},
	{
		name: "edit, by text and heading",
		permissions: ["vault:read", "vault:modify"],
		script: `
			await api.vault.edit(note, { find: "count: 0.", replace: "count: 1." });
			await api.vault.edit(note, { heading: "Log", append: "More" });`,
		leaves: changed((text) => `${text.replace("count: 0.", "count: 1.")}More\n`),
		undo: "Undo the edits",
	},
	{
		name: "Set a property",
		permissions: ["vault:modify"],
		script: `await api.frontmatter.patch(note, { rating: 9 });`,
		leaves: changed((text) => text.replace(/rating: \d/, "rating: 9")),
	},
	{
		name: "Move a note",
		permissions: ["vault:move"],
		script: `await api.fileManager.renameFile(note, folder + "/Moved.md");`,
		leaves(vault) {
			const { files, note, folder } = vault;
			const relinked = (text) => text.replaceAll(`[[${nameOf(note)}]]`, "[[Moved]]");
			const others = Object.fromEntries(linkers(vault).map(([path, text]) => [path, relinked(text)]));
			return { ...others, [note]: null, [`${folder}/Moved.md`]: relinked(files[note]) };
		},
	},
	{
		name: "Move a folder of 100",
		permissions: ["vault:move"],
		script: `await api.fileManager.renameFile(folder, folder + " moved");`,
		leaves: (vault) =>
			Object.fromEntries(
				inFolder(vault).flatMap(([path, text]) => [
					[path, null],
					[path.replace(vault.folder, "$& moved"), text],
				]),
			),
	},
	{
		name: "Delete a folder of 100",
		permissions: ["vault:delete"],
		script: `await api.fileManager.trashFile(folder);`,
		leaves: (vault) => Object.fromEntries(inFolder(vault).map(([path]) => [path, null])),
		undo: "Undo the deletion",
	},
	{
		name: "Editor, 100 reads and edits",
		permissions: ["editor:read", "editor:write"],
		inEditor: true,
		script: `
			for (let i = 0; i < 100; i++) {
				const line = (await api.editor.lastLine()).value;
				await api.editor.replaceRange(word + i + "\\n", { line, ch: 0 });
			}`,
		leaves: (vault) => changed((text) => text + times(100, (i) => `${vault.word}${i}\n`).join(""))(vault),
	},
];
