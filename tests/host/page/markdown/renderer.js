// Draws Markdown and runs the plugins' processors on it.
import { parseLinktext } from "obsidian-test-mocks/obsidian";
import { Component } from "../component.js";
import { resolveSubpath, sanitizeHTMLToDom } from "../helpers.js";
import { toSections } from "./to-html.js";

const MAX_EMBED_DEPTH = 5;
const IMAGE_EXTENSIONS = ["avif", "bmp", "gif", "jpeg", "jpg", "png", "svg", "webp"];

export class MarkdownRenderChild extends Component {
	constructor(containerEl) {
		super();
		this.containerEl = containerEl;
	}
}

/** One document on show. Drawing it again keeps the sections that have not changed, as the app does. */
export class Rendering extends Component {
	#app;
	#el;
	#sourcePath;
	#options;
	#docId = crypto.randomUUID();
	#text = "";
	#sections = [];

	constructor(app, el, sourcePath, { sectionInfo = true, wrapSections = true, depth = 0 } = {}) {
		super();
		this.#app = app;
		this.#el = el;
		this.#sourcePath = sourcePath;
		this.#options = { sectionInfo, wrapSections, depth };
	}

	/** Settles when every processor has. */
	async draw(text) {
		const reusable = Map.groupBy(this.#sections, ({ html }) => html);
		this.#text = text;
		this.#sections = toSections(text).map((fresh) => Object.assign(reusable.get(fresh.html)?.shift() ?? {}, fresh));
		for (const { el, owner } of [...reusable.values()].flat()) {
			el.remove();
			this.removeChild(owner);
		}

		// A section is processed before it is attached, so a processor cannot count on being in the document.
		const processing = this.#sections.filter(({ el }) => !el).map((section) => this.#build(section));
		let next = this.#el.firstChild;
		for (const { el } of this.#sections) {
			if (!this.#options.wrapSections) this.#el.append(...el.childNodes);
			else if (el === next) next = el.nextSibling;
			else this.#el.insertBefore(el, next);
		}
		await Promise.all(processing);
	}

	#build(section) {
		const { metadataCache, processors } = this.#app;
		const el = (section.el = createDiv(`el-${section.tag}`));
		const owner = (section.owner = this.addChild(new Component()));
		if (section.hasRawHtml) el.append(sanitizeHTMLToDom(section.html));
		else el.innerHTML = section.html;
		for (const link of el.findAll("a.internal-link")) {
			link.toggleClass("is-unresolved", !this.#resolve(link.getAttr("href")).file);
		}
		const embeds = el.findAll(".internal-embed[src]");
		const processing = processors.run(el, {
			docId: this.#docId,
			sourcePath: this.#sourcePath,
			frontmatter: metadataCache.getCache(this.#sourcePath)?.frontmatter,
			addChild: (child) => void owner.addChild(child),
			getSectionInfo: () => {
				const { lineStart, lineEnd } = section;
				return this.#options.sectionInfo && processors.hasSectionInfo ? { text: this.#text, lineStart, lineEnd } : null;
			},
		});
		return Promise.all([processing, ...embeds.map((embed) => this.#embed(embed, owner))]);
	}

	#resolve(linktext) {
		const { path, subpath } = parseLinktext(linktext ?? "");
		return { file: this.#app.metadataCache.getFirstLinkpathDest(path, this.#sourcePath), subpath };
	}

	async #embed(el, owner) {
		const { vault, metadataCache } = this.#app;
		const { file, subpath } = this.#resolve(el.getAttr("src"));
		if (IMAGE_EXTENSIONS.includes(file?.extension)) {
			el.replaceChildren(createEl("img", { attr: { src: vault.getResourcePath(file), alt: file.name } }));
		}
		if (file?.extension !== "md" || this.#options.depth >= MAX_EMBED_DEPTH) return;
		el.empty();
		el.addClass("markdown-embed");
		const options = { sectionInfo: false, depth: this.#options.depth + 1 };
		const rendering = owner.addChild(
			new Rendering(this.#app, el.createDiv("markdown-embed-content"), file.path, options),
		);
		let unloaded = false;
		rendering.register(() => (unloaded = true));
		const text = await vault.cachedRead(file);
		const part = resolveSubpath(metadataCache.getFileCache(file), subpath);
		if (!unloaded) await rendering.draw(text.slice(part?.start.offset, part?.end?.offset));
	}
}

export class MarkdownRenderer extends MarkdownRenderChild {
	static render(app, markdown, el, sourcePath, component) {
		const rendering = new Rendering(app, el, sourcePath, { sectionInfo: false, wrapSections: false });
		return component.addChild(rendering).draw(markdown);
	}
}
