declare namespace Gatehouse {
	type Json = null | boolean | number | string | Json[] | JsonObject;
	type JsonObject = { [key: string]: Json };
	/** A value whose type only its author knows, such as a note's property. */
	type Loose = ReturnType<JSON["parse"]>;
	type Ok = { ok: true };

	/** Times are milliseconds since 1970. */
	type Stat = { size: number; ctime: number; mtime: number };
	type Times = { ctime?: number; mtime?: number };
	type File = { type: "file"; path: string; name: string; basename: string; extension: string; stat: Stat };
	type Folder = { type: "folder"; path: string; name: string; isRoot: boolean };
	type Entry = File | Folder;
	type FileText = { path: string; content: string };
	type OwnNote = FileText & { frontmatter: Record<string, Loose> };

	interface Filter {
		/** This folder and all below it. One that does not exist is an error. */
		folder?: string;
		/** A note needs all of these tags, or tags nested in them. */
		tag?: string | string[];
		/** By property, or by `file.` and one of path, name, folder, mtime, ctime and size. */
		where?: Record<string, Condition | Exclude<Json, JsonObject>>;
	}
	interface Condition {
		eq?: Json;
		ne?: Json;
		gt?: number | string;
		gte?: number | string;
		lt?: number | string;
		lte?: number | string;
		in?: Json[];
		/** Part of a text, in any letter case, or a whole item of a list. */
		contains?: Json;
		exists?: boolean;
	}
	interface Query extends Filter {
		/** Names as in `where`. A leading `-` sorts down. */
		sort?: string | string[];
		limit?: number;
		include?: ("links" | "backlinks" | "headings")[];
	}
	interface Note {
		path: string;
		/** Without the extension. */
		name: string;
		/** Empty at the top of the vault. */
		folder: string;
		frontmatter: Record<string, Loose>;
		/** Each starts with `#`. */
		tags: string[];
		stat: Stat;
		/** Only with `include: ["links"]`: the paths that it links to. */
		links: string[];
		/** Only with `include: ["links"]`: the texts of its links that lead to no file. */
		unresolvedLinks: string[];
		/** Only with `include: ["backlinks"]`: the paths of the other notes that link to it. */
		backlinks: string[];
		/** Only with `include: ["headings"]`. */
		headings: { heading: string; level: number; line: number }[];
	}
	/** Source path, then target, then count. */
	type LinkCounts = Record<string, Record<string, number>>;
	type FrontmatterInfo = { exists: boolean; frontmatter: string; from: number; to: number; contentStart: number };

	type TaskQuery = Filter & { done?: boolean };
	type Task = {
		path: string;
		/** Counts from 0. */
		line: number;
		text: string;
		/** The character in the box. */
		status: string;
		/** Whether that is `x` or `X`. */
		done: boolean;
		/** The whole line. */
		raw: string;
		tags: string[];
	};
	type SearchOptions = { folder?: string; caseSensitive?: boolean; limit?: number };
	/** `line` counts from 0. The `text` of a long line is cut down to what surrounds the match. */
	type Hit = { path: string; line: number; text: string };
	type Match = { score: number; matches: [start: number, end: number][] };

	/** With `ifRevision`, the edit fails if the file has changed since it had that revision. */
	type Edit = (Replacement | Addition) & { ifRevision?: string };
	/** Without `all`, the text must occur exactly once. */
	type Replacement = { find: string; replace: string; all?: boolean };
	/** A heading is `Name`, `## Name` for one level, or `Outer > Inner`. */
	type Addition = { heading: string; append: string } | { heading: string; prepend: string };

	type Leaf = { id: string; viewType: string; active: boolean; pinned: boolean; file: File | null };
	type LeafKind = "tab" | "split";
	type Direction = "vertical" | "horizontal";
	type OpenState = { state?: JsonObject; eState?: JsonObject; active?: boolean };
	type ActiveView = { activeFile: File | null; activeLeaf: Leaf | null; hasEditor: boolean };
	type Layout = { main?: LayoutNode; left?: LayoutNode; right?: LayoutNode; active?: string };
	type LayoutNode = {
		id?: string;
		type?: string;
		direction?: string;
		active?: boolean;
		pinned?: boolean;
		collapsed?: boolean;
		width?: number;
		height?: number;
		currentTab?: number;
		children?: LayoutNode[];
		state?: { type?: string; active?: boolean; pinned?: boolean; state?: { file: string } };
	};

	/** Both count from 0. */
	type Pos = { line: number; ch: number };
	type Range = { from: Pos; to: Pos };
	type Selection = { anchor: Pos; head: Pos };
	type CursorSide = "from" | "to" | "head" | "anchor";
	type EditorCommand =
		| "goUp"
		| "goDown"
		| "goLeft"
		| "goRight"
		| "goStart"
		| "goEnd"
		| "goWordLeft"
		| "goWordRight"
		| "indentMore"
		| "indentLess"
		| "newlineAndIndent"
		| "swapLineUp"
		| "swapLineDown"
		| "deleteLine"
		| "toggleFold"
		| "foldAll"
		| "unfoldAll";

	interface HttpRequest {
		url: string;
		method?: string;
		contentType?: string;
		body?: string;
		headers?: Record<string, string>;
		throw?: boolean;
	}
	/** The names of headers are in lower case. */
	type HttpResponse = { status: number; headers: Record<string, string>; text: string; json: Loose; base64: string };

	type Platform = {
		isDesktop: boolean;
		isMobile: boolean;
		isDesktopApp: boolean;
		isMobileApp: boolean;
		isIosApp: boolean;
		isAndroidApp: boolean;
		isPhone: boolean;
		isTablet: boolean;
		isMacOS: boolean;
		isWin: boolean;
		isLinux: boolean;
		isSafari: boolean;
	};
}
