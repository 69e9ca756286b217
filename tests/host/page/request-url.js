import { callNode } from "./bridge.js";
import { arrayBufferToBase64, base64ToArrayBuffer, decodeDroppingBom, encode } from "./bytes.js";

async function send({ url, method, contentType, headers, body, throw: throwOnFailure = true }) {
	const response = await callNode("requestUrl", {
		url,
		method,
		headers: { ...(contentType && { "content-type": contentType }), ...headers },
		body: body && arrayBufferToBase64(typeof body === "string" ? encode(body) : body),
	});
	const { status } = response;
	if (throwOnFailure && status >= 400) {
		throw Object.assign(new Error(`Request failed, status ${status}`), { status, headers: response.headers });
	}
	const arrayBuffer = base64ToArrayBuffer(response.body);
	return {
		status,
		headers: response.headers,
		arrayBuffer,
		get text() {
			return decodeDroppingBom(arrayBuffer);
		},
		get json() {
			return JSON.parse(this.text);
		},
	};
}

export function requestUrl(request) {
	const response = send(typeof request === "string" ? { url: request } : request);
	for (const part of ["arrayBuffer", "text", "json"]) {
		Object.defineProperty(response, part, { get: () => response.then((whole) => whole[part]) });
	}
	return response;
}
