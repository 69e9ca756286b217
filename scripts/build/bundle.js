// Bundles the shim, with the wasm and the worker inside it, and the styles.
import { build } from "esbuild";
import { readFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { ROOT } from "../files.js";
import { Failure } from "../shell.js";
import { textModule, wasmModule } from "./embedding.js";

/** @typedef {import("esbuild").Plugin} Plugin */
/** @typedef {import("esbuild").OnLoadResult} Module */
/** @typedef {{ text: string, inputs: string[] }} Bundle The output, and the files that it was made from. */

const PROVIDED_BY_OBSIDIAN = ["obsidian", "electron", "@codemirror/*", "@lezer/*", "node:*", ...builtinModules];

/** @type {Plugin} */
const textImports = {
	name: "text-imports",
	setup(bundler) {
		bundler.onResolve({ filter: /\?text$/ }, async ({ path, kind, resolveDir }) => {
			const file = await bundler.resolve(path.replace(/\?text$/, ""), { kind, resolveDir });
			return { errors: file.errors, path: file.path, suffix: "?text" };
		});
		bundler.onLoad({ filter: /./, namespace: "file" }, ({ path, suffix }) =>
			suffix === "?text" ? { contents: readFileSync(path), loader: "text" } : undefined,
		);
	},
};

/**
 * @param {Record<string, () => Module | Promise<Module>>} modules By import path.
 * @returns {Plugin}
 */
function virtualModules(modules) {
	return {
		name: "virtual-modules",
		setup(bundler) {
			bundler.onResolve({ filter: /^bundle:/ }, ({ path }) =>
				path in modules ? { path, namespace: "virtual" } : undefined,
			);
			bundler.onLoad({ filter: /./, namespace: "virtual" }, ({ path }) => modules[path]?.());
		},
	};
}

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<Bundle>}
 */
async function bundle(entry, { plugins = [], ...options }) {
	const { outputFiles, metafile } = await build({
		absWorkingDir: ROOT,
		entryPoints: [entry],
		bundle: true,
		loader: { ".md": "text", ".txt": "text" },
		plugins: [textImports, ...plugins],
		...options,
		metafile: true,
		write: false,
	}).catch(() => {
		// esbuild has printed the reasons.
		throw new Failure(`Could not bundle ${entry}.`);
	});
	return { text: outputFiles.map(({ text }) => text).join(""), inputs: Object.keys(metafile.inputs) };
}

/** @satisfies {import("esbuild").BuildOptions} */
const SCRIPT = {
	minify: true,
	target: ["es2022", "ios15.1"],
	// esbuild would put the embedded texts in backticks, which engines read at half the speed.
	supported: { "template-literal": false },
	banner: { js: '"use strict";' },
};

/**
 * @param {string} path A module that is not to be evaluated before it is needed.
 * @returns {Module}
 */
const lazily = (path) => ({ contents: `export default () => require(${JSON.stringify(path)});`, resolveDir: ROOT });

/**
 * The glue holds one instance for good, so each new instance needs a new copy of it.
 * Hiding `document` and `fetch` keeps it from looking for a wasm file to download.
 * @param {string} glue
 */
function wrapInFactory(glue) {
	return `export default function createGlue() {
		const document = undefined, fetch = undefined;
		${glue}
		return wasm_bindgen;
	}`;
}

/**
 * Node's modules and globals come from the caller, and only when it calls.
 * @param {string} commonJs
 */
function wrapInLoader(commonJs) {
	return `export default function load(require) {
		const module = {}, { Buffer } = require("buffer"), process = require("process"), { setImmediate } = require("timers");
		${commonJs}
		return module.exports;
	}`;
}

/** @satisfies {import("esbuild").BuildOptions} */
const WS_CLIENT = {
	format: "cjs",
	platform: "node",
	// Its optional native helpers are not there to be loaded.
	external: ["bufferutil", "utf-8-validate"],
	define: { "process.env.WS_NO_BUFFER_UTIL": "true", "process.env.WS_NO_UTF_8_VALIDATE": "true" },
};

/**
 * @param {import("./wasm.js").Core} core
 * @returns {Promise<Bundle>}
 */
export async function bundlePlugin({ wasm, glue }) {
	/** @type {string[]} */
	const embeddedInputs = [];

	/** @type {(entry: string, options: import("esbuild").BuildOptions) => Promise<string>} */
	const bundlePart = async (entry, options) => {
		const { text, inputs } = await bundle(entry, options);
		embeddedInputs.push(...inputs);
		return text;
	};

	/** @type {(entry: string) => Promise<Module>} */
	const embedScript = async (entry) => textModule(await bundlePart(entry, { ...SCRIPT, format: "iife" }));

	const { text, inputs } = await bundle("js-shim/main.ts", {
		...SCRIPT,
		format: "cjs",
		external: PROVIDED_BY_OBSIDIAN,
		plugins: [
			virtualModules({
				"bundle:wasm": () => wasmModule(wasm),
				"bundle:inflate": () => ({ contents: 'export { inflateSync } from "fflate";', resolveDir: ROOT }),
				"bundle:lazy-fflate": () => lazily("bundle:inflate"),
				"bundle:purifier": () => ({ contents: 'export { default } from "dompurify";', resolveDir: ROOT }),
				"bundle:lazy-dompurify": () => lazily("bundle:purifier"),
				"bundle:glue": () => ({ contents: wrapInFactory(glue), loader: "js" }),
				"bundle:worker": () => embedScript("js-shim/worker/main.ts"),
				"bundle:temporal-polyfill": () => embedScript("js-shim/worker/temporal-polyfill.ts"),
				"bundle:guard": async () => ({
					contents: await bundlePart("dsh-bundle/src/guard.js", { minify: true, format: "esm", platform: "node" }),
					loader: "text",
				}),
				"bundle:ws": async () => ({
					contents: wrapInLoader(await bundlePart("./node_modules/ws/lib/websocket.js", WS_CLIENT)),
					loader: "js",
				}),
			}),
		],
	});
	return { text, inputs: [...inputs, ...embeddedInputs] };
}

/** The target keeps nested rules, and the like, working on the oldest phones. */
export function bundleStyles() {
	return bundle("styles.css", { target: "ios15.1" });
}
