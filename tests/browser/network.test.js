// Every request here goes to a server that the test starts on loopback.
import assert from "node:assert/strict";
import { checkCalls, refused } from "./calls.js";
import { serveLocally } from "./local-server.js";
import { appTest } from "./support.js";

const hosts = { "api.example.com": "127.0.0.1", "cdn.example.com": "127.0.0.1" };

const ROUTES = {
	"/text": (response) => response.end("héllo"),
	"/json": (response) => response.end('\ufeff{"a":1}'),
	"/bytes": (response) => response.end(Buffer.from([0xff, 0x0a, 0x00])),
	"/empty": (response) => response.writeHead(204).end(),
	"/go": (response, query) =>
		response.writeHead(Number(query.get("status") ?? 302), { location: query.get("to") }).end(),
	"/loop": (response) => response.writeHead(302, { location: "/loop" }).end(),
	"/huge": (response) => response.end(Buffer.alloc(25_000_001)),
	"/drop": (response) => response.destroy(),
	"/never": () => {},
};

const request = (options) => `network.requestUrl(${JSON.stringify(options)})`;
const textOf = (options) => `(await ${request(options)}).text`;
const via = (server, to, status = 302) => `${server.url}/go?${new URLSearchParams({ to, status })}`;
const response = (status, text, json, base64 = Buffer.from(text).toString("base64")) => ({
	status,
	headers: (headers) => headers?.constructor === Object,
	text,
	json,
	base64,
});

const bodyRows = ({ url }) => [
	[request(`${url}/text`), response(200, "héllo", null)],
	[request(`${url}/json`), response(200, '{"a":1}', { a: 1 }, /./)],
	[request(`${url}/bytes`), response(200, "\ufffd\n\0", null, "/woA")],
	[request(`${url}/empty`), response(204, "", null)],
	[request(`${url}/none`), refused("http-status", /status 404/)],
	[request({ url: `${url}/none`, throw: false }), response(404, "missing", null)],
	[request(`${url}/drop`), refused("network-failed", /127\.0\.0\.1/)],
];

appTest("a request gives any body, and fails with the cause", { hosts }, async (app, context) => {
	const server = await serveLocally(context, ROUTES);
	const url = `${server.url}/text`;
	const headers = { "X-Key": "k", Host: "other.example.com" };
	await checkCalls(
		app,
		[`network:request ${server.host}`, "network:request unknown.example.com"],
		[
			[textOf({ url, method: "put", contentType: "text/plain", body: "é", headers }), "héllo"],
			...bodyRows(server),
			[request(`${server.url}/huge`), refused("limit-exceeded", /25,000,000 bytes/)],
			[request(`${server.url}/loop`), refused("limit-exceeded", /redirects/)],
			[request("http://unknown.example.com/"), refused("network-failed", /could not be looked up/)],
			[request("example.com"), refused("invalid-argument", /http/)],
			[request(7), refused("invalid-argument", /request/)],
			[request({}), refused("invalid-argument", /url/)],
			[request({ url, body: {} }), refused("invalid-argument", /body/)],
			[request({ url, method: "A B" }), refused("invalid-argument", /method/)],
			[request({ url, headers: { a: "1\r\nb: 2" } }), refused("invalid-argument", /headers/)],
		],
	);
	const [{ method, body, headers: sent }] = server.requests;
	assert.deepEqual(
		[method, body, sent["content-type"], sent["x-key"], sent.host],
		["PUT", "é", "text/plain", "k", server.host],
	);

	const stalled = await app.fail(`network:request ${server.host}`, `await api.${request(`${server.url}/never`)};`, {
		timeoutMs: 200,
	});
	assert.equal(stalled.status, "timeout");
});

appTest("a scope holds for the name, its address and every redirect", { hosts }, async (app, context) => {
	const [server, other] = [await serveLocally(context, ROUTES), await serveLocally(context, ROUTES)];
	const at = (host) => `http://${host}:${other.port}/text`;
	const local = refused("network-refused", /@permission network:request/);

	const spellings = ["127.0.0.1", "localhost", "2130706433", "api.example.com"];
	await checkCalls(
		app,
		"network:request",
		spellings.map((host) => [request(at(host)), local]),
	);
	await checkCalls(
		app,
		[`network:request ${server.host}`, "network:request api.example.com"],
		[
			[request(at("127.0.0.1")), local],
			[request(at("api.example.com")), refused("network-refused", /leads to 127\.0\.0\.1/)],
			[request(at("cdn.example.com")), refused("out-of-scope", /cdn\.example\.com/)],
			[request(via(server, at("127.0.0.1"))), refused("network-refused", /redirected/)],
			[request(via(server, at("api.example.com"))), local],
			[request(via(server, at("cdn.example.com"))), refused("out-of-scope", /redirected/)],
			[request(via(server, "data:,x")), refused("network-refused")],
			[textOf(via(server, "/text")), "héllo"],
		],
	);
	assert.deepEqual(other.requests, []);

	const named = ["network:request 127.0.0.1", "network:request *.example.com"];
	await checkCalls(app, named, [[textOf(via(server, at("cdn.example.com"))), "héllo"]]);

	const headers = { Authorization: "secret", "X-Key": "secret", Accept: "text/plain" };
	const arrival = async (to, status, destination) => {
		await checkCalls(app, named, [
			[textOf({ url: via(server, to, status), method: "POST", body: "b", headers }), "héllo"],
		]);
		const { method, body, headers: sent } = destination.requests.at(-1);
		return [method, body, sent.authorization, sent["x-key"], sent.accept];
	};
	assert.deepEqual(await arrival("/text", 307, server), ["POST", "b", "secret", "secret", "text/plain"]);
	assert.deepEqual(await arrival("/text", 303, server), ["GET", "", "secret", "secret", "text/plain"]);
	assert.deepEqual(await arrival(at("127.0.0.1"), 302, other), ["GET", "", undefined, undefined, "text/plain"]);
});

appTest("on a phone, a scoped request follows no redirect", { hosts, mobile: true }, async (app, context) => {
	const [server, other] = [await serveLocally(context, ROUTES), await serveLocally(context, ROUTES)];
	await checkCalls(app, `network:request ${server.host}`, [
		...bodyRows(server),
		[request(`${server.url}/huge`), refused("limit-exceeded", /25,000,000 bytes/)],
		[request(via(server, `${other.url}/text`)), refused("network-failed", /follows no redirect/)],
	]);
	await checkCalls(app, "network:request", [[request(`${other.url}/text`), refused("network-refused")]]);
	assert.deepEqual(other.requests, []);

	await checkCalls(
		app,
		["network:request", `network:request ${server.host}`],
		[...bodyRows(server), [textOf(via(server, "/text")), "héllo"]],
	);
});

appTest("the HTML helpers load nothing", {}, async (app, context) => {
	const server = await serveLocally(context, ROUTES);
	const tags = ["img", "video", "audio", "iframe", "script", "embed"].map((tag) => `<${tag} src="URL"></${tag}>`);
	const html = `<p>text</p>${tags.join("")}<link rel="stylesheet" href="URL"><style>@import "URL";</style>`;
	const argument = JSON.stringify(html.replaceAll("URL", `${server.url}/loaded`));
	await checkCalls(
		app,
		["helpers:use", `network:request ${server.host}`],
		[
			[`api.html.toMarkdown(${argument})`, /text/],
			[`api.html.sanitize(${argument})`, /^<p>text<\/p>/],
			[textOf(`${server.url}/text`), "héllo"],
		],
	);
	assert.deepEqual(
		server.requests.map(({ path }) => path),
		["/text"],
	);
});
