/** The text of any file. */
declare module "*?text" {
	const text: string;
	export default text;
}
