// The build bundles these entry points on their own, and provides each as the text of a minified script.

/** `js-shim/worker/main.ts` */
declare module "bundle:worker" {
	export default function source(): string;
}

/** `js-shim/worker/temporal-polyfill.ts` */
declare module "bundle:temporal-polyfill" {
	export default function source(): string;
}
