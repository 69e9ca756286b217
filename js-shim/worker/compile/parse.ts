// Parses a source on its own, before it is wrapped. What parses is balanced, so it cannot close its wrapper.
import { type Comment, getLineInfo, type Options, Parser, type Program } from "acorn";

export type Goal = "script" | "expression" | "module";

/** A mistake in a source, at an offset into the parsed text. */
export class SourceError extends Error {
	constructor(
		message: string,
		readonly offset: number,
	) {
		super(message);
	}
}

export interface Parsed {
	text: string;
	program: Program;
	comments: Comment[];
}

// A script is the body of a strict async function, which allows a little more than a module does.
const FUNCTION_BODY: Partial<Options> = {
	strict: true,
	allowAwaitOutsideFunction: true,
	allowReturnOutsideFunction: true,
	allowImportExportEverywhere: true,
};

/** Acorn has no option for `using` at the top of a function body that may also await. */
class BodyParser extends Parser {
	declare scopeStack: unknown[];

	get allowUsing(): boolean {
		return this.scopeStack.length === 1 || Reflect.get(Parser.prototype, "allowUsing", this) === true;
	}
}

export const lineAt = (text: string, offset: number): number => getLineInfo(text, offset).line;

/** The text that is parsed. It has the source's lines. */
export function textOf(source: string, goal: Goal): string {
	const text = source.replace(/^\uFEFF/, "");
	return goal === "expression" ? `(${text}\n)` : text;
}

function explain(thrown: unknown, text: string, goal: Goal): SourceError {
	const { message, pos } = thrown as { message: string; pos?: number };
	if (pos === undefined) return new SourceError("The code is nested too deeply to be read.", 0);
	const end = goal === "expression" ? text.length - 1 : text.length;
	let reason = message.replace(/ \(\d+:\d+\)$/, "");
	if (reason === "Unexpected token") {
		const token = /^(?:[\p{ID_Continue}$]{1,40}|\S)/u.exec(text.slice(pos, pos + 80))?.[0];
		reason = pos >= end || !token ? "Unexpected end of the code" : `Unexpected token '${token}'`;
	}
	return new SourceError(reason, pos);
}

export function parse(text: string, goal: Goal): Parsed {
	const comments: Comment[] = [];
	let program: Program;
	try {
		const options = goal === "module" ? { sourceType: "module" as const } : FUNCTION_BODY;
		program = BodyParser.parse(text, { ...options, ecmaVersion: "latest", locations: true, onComment: comments });
	} catch (thrown) {
		throw explain(thrown, text, goal);
	}
	if (goal === "expression") {
		const [first, second] = program.body;
		// In `1) + (2` the expression starts at the parenthesis that was added, rather than inside it.
		if (second || first?.type !== "ExpressionStatement" || first.expression.start === 0) {
			throw new SourceError("Unexpected token ')'", 0);
		}
	}
	return { text, program, comments };
}
