import assert from "node:assert/strict";
import { test } from "node:test";
import { keywordMatcher } from "../../dsh-bundle/src/triggers.js";

const CASES = [
	[[], "Put it in OBSIDIAN.", true],
	[[], "Obsidian's graph", true],
	[[], "Add it to my\ndaily  note", true],
	[[], "用Obsidian记一下", true],
	[[], "帮我写日记吧", true],
	[[], "Capture the journal's attachment", false],
	[[], "Rotate the Vault token, and fix the frontmatter", false],
	[[], "我的笔记本电脑坏了", false],
	[[], "obsidianite", false],
	[[], "Äobsidian", false],
	[["", " "], "Anything", false],
	[["zettel"], "Obsidian", false],
	[["c++ (notes)"], "My C++ (notes)!", true],
	[["a.b"], "a-b", false],
	[["café"], "cafe\u0301", true],
	[["заметка"], "Заметка:", true],
	[["замет"], "заметка", false],
];

for (const [keywords, text, expected] of CASES) {
	test(`${JSON.stringify(text)} ${expected ? "matches" : "does not match"} ${JSON.stringify(keywords)}`, () => {
		assert.equal(keywordMatcher(keywords)({ source: { kind: "user" }, content: [{ type: "text", text }] }), expected);
	});
}
