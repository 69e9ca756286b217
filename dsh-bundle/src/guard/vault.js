// The questions that the guard puts to the app. src/agent/harness/ answers them.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { AppClosed, askApp } from "./link.js";
import { realPath, Router, withSlashes } from "./routes.js";

/** @import { Assessment } from "../core.js" */
/** @import { Fields } from "../dsh.js" */
/** @import { GuardConfig } from "../guard.js" */
/** @import { Route } from "./routes.js" */
/** @typedef {{ sight: "open" | "missing" } | { sight: "refused", detail: string }} Sight */

/** The app reads a question in one step on its UI thread, and has to answer it in time. */
const SIFTED_AT_ONCE = 5000;

export class Vault {
	#home;
	/** @type {string[]} Those whose real paths the app wants with each question. */
	#folders = [];
	/** @type {{ changedAt: number, links: string[] } | undefined} */
	#top;

	/** @param {GuardConfig} config */
	constructor({ vaultPath, home, onlyWhileOpen = false }) {
		this.path = realPath(vaultPath);
		this.onlyWhileOpen = onlyWhileOpen;
		this.#home = home;
	}

	/** @param {unknown} error */
	standsAsideAfter(error) {
		return this.onlyWhileOpen && error instanceof AppClosed;
	}

	/**
	 * @param {{ name: string, script?: string, sandbox?: string, hasBundle: boolean }} tool
	 * @param {AbortSignal} signal
	 */
	async judgeTool(tool, signal) {
		const answer = await this.#ask(() => ({ tool }), signal);
		return /** @type {{ reach: "files" | "search" | "nothing" | "unchecked", ask: string | null }} */ (answer);
	}

	/** @param {string} path */
	async look(path) {
		return /** @type {Sight} */ (await this.#ask((router) => ({ look: router.follow(path) })));
	}

	/**
	 * @template T
	 * @param {T[]} items
	 * @param {(item: T, router: Router) => Route} routeOf
	 */
	async sift(items, routeOf) {
		/** @type {T[]} */
		const kept = [];
		for (let start = 0; start < items.length; start += SIFTED_AT_ONCE) {
			const batch = items.slice(start, start + SIFTED_AT_ONCE);
			const answer = await this.#ask((router) => ({ sift: batch.map((item) => routeOf(item, router)) }));
			const { shown } = /** @type {{ shown: boolean[] }} */ (answer);
			kept.push(...batch.filter((_, index) => shown[index]));
		}
		return kept;
	}

	/**
	 * Gives the path in the vault, or null for a write outside it. Throws if the write is refused.
	 * @param {string} path
	 */
	async claim(path) {
		return /** @type {{ path: string | null }} */ (await this.#ask((router) => ({ claim: router.follow(path) }))).path;
	}

	/**
	 * It cannot be cancelled, or DSH would not know whether it took place.
	 * @param {Fields} change
	 */
	async change(change) {
		return /** @type {{ ask?: Assessment, revision?: string }} */ (await this.#ask(() => ({ change })));
	}

	/** Those at the top of the vault, which may hold all of its notes. */
	#links() {
		const changedAt = statSync(this.path, { throwIfNoEntry: false })?.ctimeMs;
		if (changedAt === undefined) return [];
		if (this.#top?.changedAt !== changedAt) {
			const links = readdirSync(this.path, { withFileTypes: true }).filter((entry) => entry.isSymbolicLink());
			this.#top = { changedAt, links: links.map(({ name }) => name) };
		}
		return this.#top.links;
	}

	/**
	 * @param {(router: Router) => Fields} question
	 * @param {AbortSignal} [signal]
	 * @returns {Promise<unknown>}
	 */
	async #ask(question, signal) {
		const home = realPath(this.#home);
		const located = this.#folders.map((folder) => /** @type {const} */ ([folder, realPath(join(this.path, folder))]));
		const router = new Router([...located.map(([, real]) => real), home, this.path]);
		const folders = located.map(([folder, real]) => [folder, withSlashes(real)]);
		const layout = { vault: withSlashes(this.path), home: withSlashes(home), links: this.#links(), folders };
		const answer = await askApp(home, this.path, { layout, question: question(router) }, signal);
		const { locate } = /** @type {{ locate?: string[] }} */ (answer);
		if (!locate) return answer;
		this.#folders = locate;
		return this.#ask(question, signal);
	}
}
