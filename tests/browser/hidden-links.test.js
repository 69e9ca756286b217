// A script that writes links must not learn from them whether a guessed note exists.
import assert from "node:assert/strict";
import { test } from "node:test";
import { outcomes } from "./calls.js";
import { withApp } from "./support.js";

const GUESSES = `---
up: "[[secret]]"
---
![[photo.png]] [[Nowhere]] [[Secret.md#Head|a]] [[Seen]] [[Diary/Secret]] [b](../Diary/Secret.md) [[日记]] [[Secret]] [[Twin]] ![[Twin.png]]
`;
const UNSEEN = {
	"Diary/Secret.md": "[[Seen]]",
	"Diary/Twin.md": "",
	"Diary/日记.md": "",
	"Diary/photo.png": "",
	"Diary/Twin.png": "",
};
const QUESTIONS = [
	`vault.create("Inbox/Guesses.md", ${JSON.stringify(GUESSES)}).then(() => 0)`,
	"metadata.getUnresolvedLinks()",
	// For the owner, the link still leads to the namesake with the shorter path.
	'vault.create("Inbox/Far/Down/Twin.md", "").then(() => 0)',
	'metadata.getFirstLinkpathDest("Twin", "Inbox/Guesses.md").then((file) => file?.path)',
	'metadata.getFirstLinkpathDest("Secret", "Inbox/Guesses.md")',
	"metadata.getResolvedLinks()",
	"metadata.getUnresolvedLinks()",
	'metadata.query({ include: ["links", "backlinks"] }).then(({ notes }) => notes.map((it) => [it.links, it.unresolvedLinks, it.backlinks]))',
	'workspace.openLinkText("Twin", "Inbox/Guesses.md")',
	'workspace.openLinkText("Secret", "Inbox/Guesses.md")',
];

/** As text, since the order of keys could tell too. */
async function answers(files, data, scope) {
	let given;
	const permissions = ["vault:create", "metadata:read", "workspace:navigate"].map((id) => id + scope);
	await withApp({ files: { "Inbox/Seen.md": "", "Inbox/Far/Twin.png": "", ...files }, data }, async (app) => {
		given = await outcomes(app, permissions, QUESTIONS);
	});
	return JSON.stringify(given, null, 1);
}

test("links to a note that is hidden, or outside the scope, read as if it did not exist", async () => {
	const withoutThem = await answers({}, {}, "");
	assert.equal(JSON.parse(withoutThem)[3], "Inbox/Far/Down/Twin.md");
	assert.equal(await answers(UNSEEN, { hiddenFolders: ["Diary"] }, ""), withoutThem);
	assert.equal(await answers(UNSEEN, {}, " Inbox/"), withoutThem);
});

const NOTE = '"Inbox/My notes/Twin.md", "Inbox/Seen.md"';
const SPELLINGS = [
	`metadata.fileToLinktext(${NOTE})`,
	`metadata.fileToLinktext(${NOTE}, { omitMdExtension: false })`,
	`fileManager.generateMarkdownLink(${NOTE})`,
	`fileManager.generateMarkdownLink(${NOTE}, { subpath: "#Next steps", alias: "go" })`,
];

async function spellings(files, data, scope, settings = {}) {
	let given;
	const permissions = ["metadata:read", "file-manager:read"].map((id) => id + scope);
	const all = { "Inbox/My notes/Twin.md": "", ".obsidian/app.json": JSON.stringify(settings), ...files };
	await withApp({ files: all, data }, async (app) => (given = await outcomes(app, permissions, SPELLINGS)));
	return given.map(({ value }) => value);
}

test("a new link is spelled alike with and without a namesake that is hidden, or outside the scope", async () => {
	const texts = ["Inbox/My notes/Twin", "Inbox/My notes/Twin.md"];
	const wiki = [...texts, "[[Inbox/My notes/Twin]]", "[[Inbox/My notes/Twin#Next steps|go]]"];
	const markdown = [...texts, "[Twin](Inbox/My%20notes/Twin.md)", "[go](Inbox/My%20notes/Twin.md#Next%20steps)"];
	for (const files of [{}, UNSEEN]) {
		assert.deepEqual(await spellings(files, { hiddenFolders: ["Diary"] }, ""), wiki);
		assert.deepEqual(await spellings(files, {}, " Inbox/"), wiki);
		assert.deepEqual(await spellings(files, {}, " Inbox/", { useMarkdownLinks: true }), markdown);
	}
});

test("links stay short for a caller that sees every file, and relative in a vault that wants them so", async () => {
	assert.equal((await spellings({}, {}, ""))[2], "[[Twin]]");
	assert.equal((await spellings(UNSEEN, {}, " Inbox/", { newLinkFormat: "relative" }))[2], "[[My notes/Twin]]");
});
