// The MCP servers that are compared, and how each is asked for the same things.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { programPath } from "../../scripts/build/program.js";
import { toolFolder } from "../../scripts/files.js";
import { announce, run } from "../../scripts/shell.js";

export const GATEHOUSE = {
	name: "Gatehouse",
	start: (vault) => ({ command: programPath("release"), args: ["mcp", "--vault", vault] }),
	read: (path) => ["obsidian_read", { path }],
	search: (query) => ["obsidian_search", { query }],
	regex: (query) => ["obsidian_search", { query, mode: "regex" }],
	backlinks: (path) => ["obsidian_links", { path }],
};

/** Neither has a tool for backlinks or for a regex. */
const PEERS = [
	{
		name: "obsidian-mcp@2.0.1",
		script: "obsidian-mcp/dist/main.js",
		args: (vault) => ["serve", "--vault", `notes=${vault}`],
		read: (path) => ["obsidian_read_note", { vault: "notes", path }],
		search: (query) => ["obsidian_search_vault", { vault: "notes", query }],
	},
	{
		name: "@bitbonsai/mcpvault@0.16.0",
		script: "@bitbonsai/mcpvault/dist/server.js",
		args: (vault) => [vault],
		read: (path) => ["read_note", { path }],
		search: (query) => ["search_notes", { query }],
	},
];

function install(peer) {
	const folder = toolFolder(peer.name.replace(/\W+/g, "-").replace(/^-/, ""));
	const script = join(folder, "node_modules", peer.script);
	if (!existsSync(script)) {
		announce(`Installing ${peer.name} into ${folder}`);
		const options = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"];
		run("npm", ["install", ...options, peer.name], { shell: process.platform === "win32" });
	}
	return { ...peer, start: (vault) => ({ command: process.execPath, args: [script, ...peer.args(vault)] }) };
}

export const installPeers = () => PEERS.map(install);
