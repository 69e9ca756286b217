/** An init script for every frame: workers made from blobs start with Node's globals, as they do in Electron. */
export function giveWorkersNode() {
	// One line, so that the worker's own line numbers stay true.
	const prelude =
		"Object.assign(self, { require: (name) => ({ name }), module: { exports: {} }, global: self," +
		' process: { versions: { node: "24.0.0", electron: "43.1.1" }, env: {} },' +
		' Buffer: class Buffer extends Uint8Array {}, __filename: "", __dirname: "" });';
	const strictBlobs = new WeakSet();
	const blobs = new Map();
	const { createObjectURL } = URL;

	window.Blob = new Proxy(Blob, {
		construct(target, args, newTarget) {
			const blob = Reflect.construct(target, args, newTarget);
			if (/^\s*["']use strict["']/.test(args[0]?.[0])) strictBlobs.add(blob);
			return blob;
		},
	});
	URL.createObjectURL = (blob) => {
		const url = createObjectURL(blob);
		blobs.set(url, blob);
		return url;
	};
	window.Worker = new Proxy(Worker, {
		construct(target, [url, options], newTarget) {
			const blob = blobs.get(String(url));
			if (blob) {
				// A directive only counts at the very start.
				const directive = strictBlobs.has(blob) ? '"use strict";' : "";
				url = createObjectURL(new Blob([directive, prelude, blob], { type: "text/javascript" }));
			}
			return Reflect.construct(target, [url, options], newTarget);
		},
	});
}
