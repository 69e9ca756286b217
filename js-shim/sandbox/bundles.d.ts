// The build bundles these entry points on their own, and provides each as the text of a minified script.

/** `js-shim/worker/main.ts` */
declare module "bundle:worker" {
	const source: string;
	export default source;
}

/** `js-shim/worker/temporal-polyfill.ts` */
declare module "bundle:temporal-polyfill" {
	const source: string;
	export default source;
}
