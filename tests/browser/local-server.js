import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** Serves `routes` ({path: (response, query) => …}) on loopback until the test ends, and lists what it was sent. */
export async function serveLocally(context, routes) {
	const requests = [];
	const server = createServer(async (request, response) => {
		const { pathname, searchParams } = new URL(request.url, "http://localhost");
		requests.push({ path: pathname, method: request.method, headers: request.headers, body: await text(request) });
		response.setHeader("access-control-allow-origin", "*");
		if (routes[pathname]) routes[pathname](response, searchParams);
		else response.writeHead(404).end("missing");
	});
	await once(server.listen(0, "127.0.0.1"), "listening");
	context.after(() => server.close().closeAllConnections());
	const { port } = server.address();
	return { port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}`, requests };
}
