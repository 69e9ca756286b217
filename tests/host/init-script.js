// Runs a function before any other script, in the page and in every srcdoc frame that the page makes.
// Playwright's own init scripts can reach a frame in another process too late, so they go into its srcdoc instead.

function prefixSrcdoc(source) {
	// Ahead of the frame's <meta> policy, which therefore does not apply to it.
	const prefix = (html) => `<script>${source}</script>${html}`;
	const { prototype } = HTMLIFrameElement;
	const { setAttribute } = prototype;
	prototype.setAttribute = function (name, value) {
		setAttribute.call(this, name, name === "srcdoc" ? prefix(value) : value);
	};
	Object.defineProperty(prototype, "srcdoc", {
		set(html) {
			this.setAttribute("srcdoc", html);
		},
	});
}

export function addInitScript(context, init) {
	const source = typeof init === "function" ? `(${init})();` : init;
	return context.addInitScript(`if (window === top) { (${prefixSrcdoc})(${JSON.stringify(source)}); ${source} }`);
}
