// What the `ws` package needs of Node. The other end is ../tunnel.js.
import { sha1 } from "@noble/hashes/legacy.js";
import { Buffer } from "buffer";
import EventEmitter from "events";
import { Duplex, Readable, Writable } from "readable-stream";

const randomFillSync = (bytes) => crypto.getRandomValues(bytes);

export const WEB_SOCKET_MODULES = {
	buffer: { Buffer },
	crypto: {
		randomFillSync,
		randomBytes: (size) => randomFillSync(Buffer.alloc(size)),
		createHash: () => ({
			update: (text) => ({ digest: (encoding) => Buffer.from(sha1(Buffer.from(text))).toString(encoding) }),
		}),
	},
	events: EventEmitter,
	stream: { Duplex, Readable, Writable },
	timers: { setImmediate: (callback) => setTimeout(callback) },
	url: { URL },
	util: { types: { isUint8Array: (value) => value instanceof Uint8Array } },
	// Loaded, but used only for passwords, its own connections and compression.
	querystring: {},
	tls: {},
	zlib: {},
};

function socketOver(tunnel) {
	const socket = new Duplex({
		allowHalfOpen: false,
		read() {},
		write(bytes, _encoding, done) {
			if (tunnel.readyState === WebSocket.OPEN) tunnel.send(bytes);
			done();
		},
		final(done) {
			tunnel.close();
			done();
		},
		destroy(error, done) {
			tunnel.close();
			done(error);
		},
	});
	tunnel.onmessage = ({ data }) => socket.push(Buffer.from(data));
	tunnel.onclose = () => socket.push(null);
	return socket;
}

/** `http.request`, as `ws` calls it. */
export function requestUpgrade(tunnelUrl, scheme, { host, port, path, method, headers, timeout }) {
	const url = `${scheme}://${host.includes(":") ? `[${host}]` : host}:${port}${path}`;
	const tunnel = Object.assign(new WebSocket(tunnelUrl), { binaryType: "arraybuffer" });
	const timer = timeout && setTimeout(() => request.emit("timeout"), timeout);
	const request = Object.assign(new EventEmitter(), {
		// By this `ws` tells a request from a socket.
		setHeader: (name, value) => (headers[name] = value),
		end: () => (tunnel.onopen = () => tunnel.send(JSON.stringify({ url, method, headers }))),
		abort: () => tunnel.close(),
	});
	tunnel.onmessage = ({ data }) => {
		clearTimeout(timer);
		const { error, ...response } = JSON.parse(data);
		if (error) request.emit("error", Object.assign(new Error(), error));
		else if (response.statusCode === 101) request.emit("upgrade", response, socketOver(tunnel), Buffer.alloc(0));
		else request.emit("response", response);
	};
	return request;
}
