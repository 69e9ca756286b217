// One round of every tool. A step is `[row, tool, arguments, expected]`, and round `n` starts where the last one ended.
import { linkersIn } from "./agents-vaults.js";

export const COMMAND = "editor:toggle-bold";

export function reads(home) {
	const [path, linkers] = [`${home}Subject.md`, linkersIn(home)];
	const search = (row, input) => [`search, ${row}`, "search", { query: "", ...input }, { hits: [{ path }] }];
	return [
		["status", "status", {}, { configured: true }],
		[
			"list",
			"list",
			{ folder: `${home}Linkers` },
			{ entries: [...linkers, `${home}Linkers/index.md`].map((path) => ({ path })) },
		],
		["list, recursive", "list", { recursive: true }, { folder: "/", skipped: [] }],
		["stat", "stat", { path }, { path, kind: "file" }],
		["read", "read", { path }, { lines: { 1: { text: "kind: specimen" } } }],
		["read_many, 20 notes", "read_many", { paths: linkers }, { files: linkers.map(() => ({ content: /Subject/ })) }],
		search("text", { query: "zebrafish" }),
		search("regex", { query: "\\bzebra\\w+", mode: "regex" }),
		search("path", { query: "Subject", mode: "path" }),
		search("tag", { tags: ["aquarium"] }),
		search("property", { properties: { kind: "specimen" } }),
		[
			"search, one folder",
			"search",
			{ query: "Subject", folder: `${home}Linkers` },
			{ hits: linkers.map((path) => ({ path })) },
		],
		["metadata", "metadata", { path }, { frontmatter: { kind: "specimen" } }],
		["links", "links", { path }, { backlinks: linkers }],
		["link_resolve", "link_resolve", { link: "Subject" }, { path }],
		["attachment_read", "attachment_read", { path: "Attachments/Photo.png" }, { bytes: 2000 }],
	];
}

export function changes(home, n) {
	const [path, linkers, created] = [`${home}Subject.md`, linkersIn(home), `${home}New.md`];
	const [note, folder, copy] = [`${home}Moving ${n + 1}.md`, `${home}Batch ${n + 1}`, `${home}Copy`];
	const edit = { path, old_string: `take ${n}.`, new_string: `take ${n + 1}.` };
	return [
		["write", "write", { path: created, content: "New" }, { size: 3, previousRevision: null }],
		["delete", "delete", { path: created }, { deleted: true }],
		["edit", "edit", edit, { count: 1 }],
		["append", "append", { path, content: "More\n" }, { path }],
		["frontmatter_update", "frontmatter_update", { path, patch: { round: n } }, { path }],
		["link_insert", "link_insert", { path, target: linkers[0] }, { link: "[[10]]" }],
		["undo", "undo", {}, { undone: true }],
		["attachment_add", "attachment_add", { base64: "AAAA", target_name: `${n}.png` }, { link: `![[${n}.png]]` }],
		["mkdir", "mkdir", { path: `${home}Empty ${n}` }, { created: true }],
		["move, 21 links", "move", { source: `${home}Moving ${n}.md`, target: note }, { updatedNotes: [...linkers, path] }],
		["move, 100 notes", "move", { source: `${home}Batch ${n}`, target: folder }, { updatedNotes: linkers }],
		["copy, 100 notes", "copy", { source: folder, target: copy }, { path: copy, kind: "folder" }],
		["delete, 100 notes", "delete", { path: copy }, { deleted: true }],
		["history", "history", {}, { 0: { title: /delete .*Copy$/ } }],
	];
}

export function inEditor(home) {
	const path = `${home}Subject.md`;
	const code = "return (await api.metadata.query({ tag: 'aquarium' })).notes.map((note) => note.path)";
	return [
		["open", "open", { path }, { opened: true }],
		["active", "active", {}, { path, error: null }],
		["inline_edit", "inline_edit", { path, from: 4, to: 8, expected_text: "kind", text: "kind" }, { ok: true }],
		["commands_list", "commands_list", { query: COMMAND }, { commands: [{ id: COMMAND }] }],
		["command", "command", { id: COMMAND }, { executed: true }],
		["notice", "notice", { message: "Done" }, { shown: true }],
		["run_script", "run_script", { code }, { value: [path] }],
	];
}
