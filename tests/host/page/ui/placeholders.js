// Icons, maths and highlighting come from libraries inside the app. These only take their place.

export function getIcon(name) {
	const svg = createSvg("svg", { cls: ["svg-icon", `lucide-${name}`], attr: { viewBox: "0 0 24 24" } });
	svg.createSvg("circle", { attr: { cx: 12, cy: 12, r: 8 } });
	return svg;
}

export function setIcon(el, name) {
	el.replaceChildren(getIcon(name));
}

export function setTooltip(el, text) {
	el.setAttr("aria-label", text);
}

export async function loadMathJax() {}

export async function finishRenderMath() {}

export function renderMath(source, display) {
	return createEl("mjx-container", { cls: "MathJax", text: source, attr: { display: display ? "true" : null } });
}

const prism = {
	languages: { javascript: {}, js: {} },
	highlight: (code) => createDiv({ text: code }).innerHTML,
	tokenize: (code) => [code],
	highlightElement() {},
};

export async function loadPrism() {
	return prism;
}
