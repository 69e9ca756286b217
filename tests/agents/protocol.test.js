import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { assertResult, fails } from "./run-case.js";
import { connect, gatehouse, HOME, makeVault, PROGRAM, readFiles } from "./support.js";

const BASELINE = `status list stat read write edit append mkdir copy move delete search metadata frontmatter_update
	link_resolve links link_insert attachment_add attachment_read active inline_edit open commands_list command notice`;

const REVISIONS = {
	"2026-07-28": { versionNegotiation: { mode: { pin: "2026-07-28" } } },
	"2025-11-25": { versionNegotiation: { mode: "legacy" } },
	"2024-11-05": { versionNegotiation: { mode: "legacy" }, supportedProtocolVersions: ["2024-11-05"] },
};

const request = (id, method, params) => `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`;
const toolCall = (id, tool, input) => request(id, "tools/call", { name: `obsidian_${tool}`, arguments: input });
const HANDSHAKE =
	request(0, "initialize", {
		protocolVersion: "2025-11-25",
		capabilities: {},
		clientInfo: { name: "Raw", version: "1" },
	}) + request(undefined, "notifications/initialized");

for (const [revision, options] of Object.entries(REVISIONS)) {
	test(`revision ${revision} gets the tools, results and failures`, async () => {
		const vault = makeVault({ "a.md": "tea" });
		const { client, reply } = await connect(vault, [], {}, options);
		assert.equal(client.getNegotiatedProtocolVersion(), revision);
		const tools = new Map((await client.listTools()).tools.map((tool) => [tool.name.replace("obsidian_", ""), tool]));
		assert.deepEqual(new Set(tools.keys()), new Set([...BASELINE.split(/\s+/), "read_many", "undo", "run_script"]));
		assertResult(tools.get("read"), { annotations: { readOnlyHint: true }, inputSchema: { required: ["path"] } });
		assertResult(tools.get("delete"), { annotations: { readOnlyHint: false, destructiveHint: true } });

		const saved = await reply("append", { path: "a.md", content: "!" });
		assert.deepEqual(JSON.parse(saved.content[0].text), saved.structuredContent);
		assertResult(await reply("read", { path: "b.md" }), { isError: true, content: [{ text: /^NOT_FOUND: / }] });
		assert.match(gatehouse(["history", "--vault", vault]).stdout, /The agent Tester: append a\.md/);
	});
}

test("the text holds all that a model needs, with cuts marked", async () => {
	const { reply } = await connect(makeVault({ "a.md": `${"x".repeat(2010)}\ntea\ntea`, "i.png": "\0png" }));
	const text = async (tool, input) => (await reply(tool, input)).content[0].text;
	assert.match(
		await text("read", { path: "a.md", limit: 2 }),
		/"totalLines":3.*"nextOffset":3.*\n1\tx{2000}… \[10 more.*\n2\ttea$/,
	);
	assert.match(await text("search", { query: "tea", limit: 1 }), /"nextCursor":"\S+".*\na\.md:2: tea$/);
	assert.match(await text("list", { recursive: true, max_entries: 1 }), /"truncated":true/);
	assertResult(await reply("attachment_read", { path: "i.png", publish_image: true }), {
		content: [{ type: "text" }, { type: "image", mimeType: "image/png", data: btoa("\0png") }],
		structuredContent: { image: undefined },
	});
});

test("a client's word for an approval counts only with --client-approves", async () => {
	const vault = makeVault({ "a.md": "" });
	const remove = async ({ client }, stage) => {
		const params = { name: "obsidian_delete", arguments: { path: "a.md" }, _meta: { "gatehouse/stage": stage } };
		return (await client.callTool(params)).structuredContent;
	};
	const trusted = await connect(vault, ["--client-approves"]);
	const { token } = await remove(trusted, "assess");
	assertResult(await remove(await connect(vault), { approved: token }), fails("DENIED"));
	assertResult(await remove(trusted, { approved: "another" }), fails("DENIED"));
	assertResult(await remove(trusted, { approved: token }), { deleted: true });
});

test("a server whose vault is missing says so", async () => {
	for (const name of ["missing", "a.md"]) {
		const { call } = await connect(join(makeVault({ "a.md": "" }), name));
		assertResult(await call("status"), { configured: false, channel: "none", detail: /^NOT_CONFIGURED: [^/]+$/ });
		assertResult(await call("list"), fails("NOT_CONFIGURED", /^[^/]+$/));
	}
});

const BAD_MESSAGES = {
	"not JSON": "tea\n",
	"not UTF-8": Buffer.from([0xff, 0xfe, 0x0a]),
	"no request": "[1]\n",
	"nested too deeply": `${"[".repeat(100_000)}\n`,
	"an unknown method": request(1, "tea/brew", {}),
	"arguments that are no object": toolCall(1, "read", "a.md"),
	"half a character": toolCall(1, "write", { path: "a.md", content: "\ud83d" }),
	"too large": toolCall(1, "write", { path: "a.md", content: "x".repeat(3_000_000) }),
};

for (const [name, message] of Object.entries(BAD_MESSAGES)) {
	for (const [when, input] of Object.entries({ before: [message, HANDSHAKE], after: [HANDSHAKE, message] })) {
		test(`a bad message ${when} the handshake gets an error, and the server goes on: ${name}`, async (context) => {
			const vault = makeVault({ "a.md": "tea" });
			const limits = ["--max-text-bytes", "1024", "--max-attachment-bytes", "1024"];
			const server = spawn(PROGRAM, ["mcp", "--vault", vault, ...limits], { env: { GATEHOUSE_HOME: HOME } });
			context.after(() => server.kill());
			const replies = [];
			createInterface(server.stdout).on("line", (line) => replies.push(JSON.parse(line)));
			server.stdin.end(
				Buffer.concat([...input, toolCall(2, "read", { path: "a.md" })].map((part) => Buffer.from(part))),
			);
			assert.deepEqual(await once(server, "close"), [0, null]);

			assertResult(
				replies.find(({ id }) => id === 2),
				{ result: { structuredContent: { lines: [{ text: "tea" }] } } },
			);
			const others = replies.filter(({ id }) => id !== 0 && id !== 2);
			assert.deepEqual(
				others.map(({ error }) => typeof error?.code),
				["number"],
			);
			// A client waits for ever for a request whose failure does not carry its id.
			assert.equal(others[0].id ?? null, String(message).includes('"id":1') ? 1 : null);
			assert.deepEqual(readFiles(vault), { "a.md": "tea" });
		});
	}
}
