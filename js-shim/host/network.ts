// Sends one request. The gate has judged where it goes, and says what to do about redirects.
import { requestUrl } from "obsidian";
import { CodedError, messageOf } from "../core/errors.ts";
import type { Limit } from "../sandbox/protocol.ts";
import { type Lookup, nodeModule } from "./node.ts";
import type { Operations } from "./operations.ts";

interface HttpRequest {
	run: number;
	url: string;
	addresses: string[] | null;
	redirects: "return" | "follow" | "refuse";
	method: string;
	headers: Record<string, string>;
	body: string | null;
	mostBytes: Limit;
	mostTime: Limit;
}

interface Head {
	status: number;
	headers: Record<string, string | string[]>;
}

/** Hands each piece of the body to `receive`, which aborts the signal if there is too much. */
type Transport = (request: HttpRequest, receive: (chunk: Uint8Array) => void, signal: AbortSignal) => Promise<Head>;

/** The connection goes to the addresses that were judged, whatever the name would give a second time. */
function pinnedTo(addresses: string[]): Lookup {
	const answers = addresses.map((address) => ({ address, family: address.includes(":") ? 6 : 4 }));
	return (_name, { all }, answer) =>
		all ? answer(null, answers) : answer(null, addresses[0] ?? "", answers[0]?.family);
}

const throughNode: Transport = ({ url, addresses, method, headers, body }, receive, signal) =>
	new Promise((resolve, reject) => {
		const bytes = body === null ? undefined : new TextEncoder().encode(body);
		const length = bytes && { "content-length": String(bytes.length) };
		// Many servers refuse a request that names no client.
		const sent = { "user-agent": "Gatehouse", ...headers, ...length };
		// No shared agent: a kept-alive socket could lead to an address that another script was allowed.
		const options = {
			method,
			headers: sent,
			lookup: addresses ? pinnedTo(addresses) : undefined,
			agent: false as const,
		};
		const outgoing = nodeModule(url.startsWith("https:") ? "https" : "http")?.request(url, options, (response) => {
			response.on("data", receive);
			response.on("error", reject);
			response.on("end", () => resolve({ status: response.statusCode, headers: response.headers }));
		});
		outgoing?.on("error", reject);
		signal.addEventListener("abort", () => outgoing?.destroy());
		outgoing?.end(bytes);
	});

const throughObsidian: Transport = async ({ url, method, headers, body }, receive) => {
	const response = await requestUrl({ url, method, headers, body: body ?? undefined, throw: false });
	receive(new Uint8Array(response.arrayBuffer));
	return response;
};

/** The only transport on a phone that can refuse a redirect. The server has to allow cross-origin requests. */
const throughFetch: Transport = async ({ url, method, headers, body }, receive, signal) => {
	const response = await window.fetch(url, { method, headers, body, signal, redirect: "error", credentials: "omit" });
	const reader = response.body?.getReader();
	for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) receive(piece.value);
	return { status: response.status, headers: Object.fromEntries(response.headers) };
};

const TRANSPORTS = { return: throughNode, follow: throughObsidian, refuse: throughFetch };
const FETCH_HINT = " On this device, a request with a scope follows no redirect and needs the server to allow CORS.";

/** Gives a line of JSON, and then the body. */
async function send(request: HttpRequest, runEnded: AbortSignal): Promise<Uint8Array> {
	const { url, redirects, mostBytes, mostTime } = request;
	const controller = new AbortController();
	let stop: (error: CodedError) => void = () => undefined;
	const stopped = new Promise<never>((_, reject) => (stop = reject));
	const cancel = (): void => stop(new CodedError("cancelled", "The run has been stopped."));
	const timer = window.setTimeout(() => stop(new CodedError("limit-exceeded", mostTime[1])), mostTime[0]);
	runEnded.addEventListener("abort", cancel);

	const chunks: Uint8Array[] = [];
	let size = 0;
	const receive = (chunk: Uint8Array): void => {
		size += chunk.length;
		if (size > mostBytes[0]) stop(new CodedError("limit-exceeded", mostBytes[1]));
		else chunks.push(chunk);
	};
	try {
		const head = await Promise.race([stopped, TRANSPORTS[redirects](request, receive, controller.signal)]);
		const headers = Object.entries(head.headers).map(([name, value]) => [
			name.toLowerCase(),
			[value].flat().join(", "),
		]);
		const line = `${JSON.stringify({ status: head.status, headers: Object.fromEntries(headers) as object })}\n`;
		return new Uint8Array(await new Blob([line, ...(chunks as BlobPart[])]).arrayBuffer());
	} catch (error) {
		controller.abort();
		if (error instanceof CodedError) throw error;
		const hint = redirects === "refuse" ? FETCH_HINT : "";
		throw new CodedError("network-failed", `The request to ${new URL(url).host} failed: ${messageOf(error)}.${hint}`);
	} finally {
		window.clearTimeout(timer);
		runEnded.removeEventListener("abort", cancel);
	}
}

export const networkOperations = (signalOf: (run: number) => AbortSignal): Operations => ({
	walksHops: () => nodeModule("http") !== undefined,
	resolveName: async ({ name }: { name: string }) => {
		try {
			return (await nodeModule("dns")?.promises.lookup(name, { all: true }))?.map(({ address }) => address);
		} catch (error) {
			throw new CodedError("network-failed", `The name ${name} could not be looked up: ${messageOf(error)}.`);
		}
	},
	send: ({ request }: { request: HttpRequest }) => send(request, signalOf(request.run)),
});
