// Links, files and tags: frozen values that read as Markdown, and that a view draws as the real thing.
import { asOptions, asString, isRecord } from "./input";

const displayData = new WeakMap<object, object>();

/** What a view needs in order to draw this value, if it is a link, a file or a tag. */
export const displayDataOf = (value: unknown): object | undefined => displayData.get(value as object);

/** The methods are not enumerable, so that spreading or comparing a value sees only its data. */
function makeValue(fields: object, methods: Record<string, unknown>, forDisplay: object): object {
	const value = { ...fields };
	for (const [name, method] of Object.entries(methods)) Object.defineProperty(value, name, { value: method });
	displayData.set(value, forDisplay);
	return Object.freeze(value);
}

function splitAt(text: string, index: number): [string, string | null] {
	return index < 0 ? [text, null] : [text.slice(0, index), text.slice(index)];
}

function makeLink(path: string, subpath: string | null, display: string | null, embed: boolean): object {
	const fields = { kind: "link", path, subpath, display, embed };
	const toMarkdown = (): string => `${embed ? "!" : ""}[[${path}${subpath ?? ""}${display ? `|${display}` : ""}]]`;
	return makeValue(fields, { toMarkdown, toString: toMarkdown, toJSON: toMarkdown }, fields);
}

export function link(target: unknown, display?: unknown, options?: unknown): object {
	let text = asString(target, "A link's target").trim();
	const isMarkedEmbed = text.startsWith("!");
	if (isMarkedEmbed) text = text.slice(1).trim();
	if (text.startsWith("[[") && text.endsWith("]]")) text = text.slice(2, -2);
	const [destination, alias] = splitAt(text, text.indexOf("|"));
	const [path, subpath] = splitAt(destination.trim(), destination.trim().search(/[#^]/));
	if (path.trim() === "") throw new RangeError("A link needs a path.");
	const shown = typeof display === "string" ? display : (alias?.slice(1) ?? null);
	return makeLink(path.trim(), subpath, shown, isMarkedEmbed || asOptions(options).embed === true);
}

export function file(source: unknown): object {
	const { path: given, type, stat } = isRecord(source) ? source : { path: source, type: undefined, stat: undefined };
	const untrimmed = asString(given, "A file's path");
	const path = isRecord(source) ? untrimmed : untrimmed.trim();
	if (path === "") throw new RangeError("A file needs a path.");
	const slash = path.lastIndexOf("/");
	const name = path.slice(slash + 1);
	const dot = name.lastIndexOf(".");
	const hasExtension = dot > 0 && dot < name.length - 1;
	const data = {
		path,
		name,
		basename: hasExtension ? name.slice(0, dot) : name,
		extension: hasExtension ? name.slice(dot + 1) : "",
		parent: path.slice(0, Math.max(0, slash)),
		...(type === "file" || type === "folder" ? { type } : {}),
		...(isRecord(stat) ? { stat: Object.freeze({ ...stat }) } : {}),
	};
	const methods = {
		link: (display?: unknown, options?: unknown): object =>
			makeLink(path, null, typeof display === "string" ? display : null, asOptions(options).embed === true),
		toString: (): string => path,
		toJSON: (): object => ({ ...data }),
	};
	return makeValue({ kind: "file", ...data }, methods, { kind: "file", path });
}

export function tag(text: unknown): object {
	const name = asString(text, "A tag").trim().replace(/^#+/, "").replace(/\s+/g, "-");
	if (name === "") throw new RangeError("A tag needs a name.");
	const toString = (): string => `#${name}`;
	const fields = { kind: "tag", name, levels: Object.freeze(name.split("/")) };
	return makeValue(fields, { toString, toJSON: toString }, { kind: "tag", name });
}
