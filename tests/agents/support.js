// A vault in a temporary folder, and the real program over it.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { isUtf8 } from "node:buffer";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach } from "node:test";
import { programPath } from "../../scripts/build/program.js";

export const PROGRAM = programPath("debug");

const temporary = realpathSync(mkdtempSync(join(tmpdir(), "gatehouse-")));
process.on("exit", () => rmSync(temporary, { recursive: true, force: true }));

/** Keeps the program away from any Obsidian that really runs here. */
export const HOME = join(temporary, "home");

const clients = [];
afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

/** A path that ends in `/` is a folder. */
export function writeFiles(vault, files) {
	for (const [path, content] of Object.entries(files)) {
		const isFolder = path.endsWith("/");
		mkdirSync(isFolder ? join(vault, path) : dirname(join(vault, path)), { recursive: true });
		if (!isFolder) writeFileSync(join(vault, path), content);
	}
}

/** Gives the vault's folder. */
export function makeVault(files = {}) {
	const vault = mkdtempSync(join(temporary, "vault-"));
	writeFiles(vault, files);
	return vault;
}

/** Every file outside the dot folders: its text, or its bytes if it is not UTF-8. */
export function readFiles(vault, folder = "") {
	const entries = readdirSync(join(vault, folder), { withFileTypes: true }).filter(({ name }) => name[0] !== ".");
	const read = (entry) => {
		const path = folder + entry.name;
		if (entry.isDirectory()) return Object.entries(readFiles(vault, `${path}/`));
		if (!entry.isFile()) return [];
		const bytes = readFileSync(join(vault, path));
		return [[path, isUtf8(bytes) ? bytes.toString() : bytes]];
	};
	return Object.fromEntries(entries.flatMap(read));
}

/**
 * Starts `gatehouse mcp`, until the end of the test. `options` are the MCP client's.
 * `call` takes a tool's name without `obsidian_`, and gives its result or `{error: {code, message}}`.
 */
export async function connect(vault, flags = [], env = {}, options = {}) {
	const args = ["mcp", "--vault", vault, ...flags];
	const transport = new StdioClientTransport({ command: PROGRAM, args, env: { GATEHOUSE_HOME: HOME, ...env } });
	const client = new Client({ name: "Tester", version: "1.0.0" }, options);
	clients.push(client);
	await client.connect(transport);
	const reply = (tool, input = {}) => client.callTool({ name: `obsidian_${tool}`, arguments: input });
	const call = async (tool, input) => (await reply(tool, input)).structuredContent;
	return { client, pid: transport.pid, reply, call };
}

/** Runs the program to its end, and gives `{status, stdout, stderr}`. */
export function gatehouse(args, { input, env } = {}) {
	return spawnSync(PROGRAM, args, { input, encoding: "utf8", env: { ...process.env, GATEHOUSE_HOME: HOME, ...env } });
}
