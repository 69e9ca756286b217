// The loopback web server behind both the playground and the tests.
import { build } from "esbuild";
import { once } from "node:events";
import { createServer } from "node:http";
import { basename, extname } from "node:path";

const TYPES = { "": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json" };

// The one directive that the desktop app is known to send. A srcdoc frame inherits it.
const POLICY = "style-src 'unsafe-inline' 'self'";

const HTML = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Gatehouse playground</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/main.css">
<body><script type="module" src="/main.js"></script></body>
</html>`;

async function bundlePage() {
	const { outputFiles } = await build({
		absWorkingDir: import.meta.dirname,
		entryPoints: ["page/main.js"],
		outdir: "bundle",
		bundle: true,
		format: "esm",
		write: false,
		// obsidian-test-mocks brings a second copy of these.
		alias: { "@codemirror/state": "@codemirror/state", "@codemirror/view": "@codemirror/view" },
	});
	return outputFiles.map(({ path, contents }) => [`/${basename(path)}`, contents]);
}

/** Serves the page. `getLaunch(id)` gives what the page at `/?launch=id` starts from; see page/main.js. */
export async function serveSite(getLaunch, port = 0) {
	const assets = new Map([["/", HTML], ...(await bundlePage())]);

	const server = createServer(async (request, response) => {
		const reply = (status, body, type = "text/plain") => {
			response.writeHead(status, { "content-type": `${type}; charset=utf-8`, "content-security-policy": POLICY });
			response.end(body);
		};
		// Otherwise any website could read the vault, by pointing a name of its own at this address.
		const ownNames = ["127.0.0.1", "localhost"].map((name) => `${name}:${request.socket.localPort}`);
		if (!ownNames.includes(request.headers.host)) return reply(403, "Unexpected Host header.");
		try {
			const { pathname, searchParams } = new URL(request.url, "http://localhost");
			const body =
				pathname === "/launch.json"
					? JSON.stringify(await getLaunch(searchParams.get("launch")))
					: assets.get(pathname);
			if (body === undefined) reply(404, "Not found.");
			else reply(200, body, TYPES[extname(pathname)]);
		} catch (error) {
			reply(500, error.message);
		}
	});
	await once(server.listen(port, "127.0.0.1"), "listening");

	return {
		url: `http://127.0.0.1:${server.address().port}/`,
		async close() {
			server.close().closeAllConnections();
			await once(server, "close");
		},
	};
}
