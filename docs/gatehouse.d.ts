// Types for Gatehouse scripts. This file is generated, so changes to it do not last.

declare const api: Gatehouse.Api;
declare const utils: Gatehouse.Utils;

declare namespace Gatehouse {
	// prettier-ignore
	interface Api {
		app: {
			/** The vault's name. Needs `core:read`. */
			getVaultName(): Promise<{ value: string }>;
			/** The code of the app's language, such as `en`. Needs `core:read`. */
			getLanguage(): Promise<{ value: string }>;
			/** Whether the theme is dark. Needs `core:read`. */
			isDarkMode(): Promise<{ value: boolean }>;
			/** Whether Obsidian is at least this version. Needs `core:read`. */
			requireApiVersion(version: string): Promise<{ value: boolean }>;
		};
		platform: {
			/** The kind of device. Needs `core:read`. */
			get(): Promise<Platform>;
		};
		note: {
			/** The note that holds the block, or `null` if no note does. Needs `note:read`. */
			read(): Promise<OwnNote | null>;
			/** Only its path, so that the block does not run again when the text changes. Needs `note:read`. */
			getPath(): Promise<{ value: string | null }>;
		};
		ui: {
			/** Shows a notice for `duration` milliseconds. With 0 it stays until dismissed. Needs `ui:notify`. */
			notice(message: string, duration?: number): Promise<Ok>;
			/** Asks for a line of text. The value is `null` if the person cancels. Needs `ui:prompt`. */
			prompt(message: string, options?: { value?: string; placeholder?: string }): Promise<{ value: string | null }>;
			/** Asks yes or no. Cancelling is no. Needs `ui:prompt`. */
			confirm(message: string): Promise<{ value: boolean }>;
			/** Asks for one of `choices`. Both fields are `null` if the person cancels. Needs `ui:prompt`. */
			choose(message: string, choices: string[]): Promise<{ value: string | null; index: number | null }>;
		};
		path: {
			/** Tidies a path's slashes and spaces as Obsidian does. It does not check the path. Needs `helpers:use`. */
			normalize(path: string): Promise<string>;
		};
		link: {
			/** Splits `Note#Heading` into its path and subpath. Needs `helpers:use`. */
			parseLinktext(linktext: string): Promise<{ path: string; subpath: string }>;
		};
		search: {
			/** Finds each word of `query` in `text`. Needs `helpers:use`. */
			prepareSimpleSearch(query: string, text: string): Promise<Match | null>;
			/** Finds the letters of `query`, in order, in `text`. Needs `helpers:use`. */
			prepareFuzzySearch(query: string, text: string): Promise<Match | null>;
		};
		yaml: {
			/** Reads YAML. Empty text gives `null`. Needs `helpers:use`. */
			parse(text: string): Promise<Json>;
			/** Writes a value as YAML. Needs `helpers:use`. */
			stringify(value: Json): Promise<string>;
		};
		html: {
			/** Turns HTML into Markdown. Nothing that it refers to is loaded. Needs `helpers:use`. */
			toMarkdown(html: string): Promise<string>;
			/** Gives the HTML without scripts, event handlers and frames. Nothing that it refers to is loaded. Needs `helpers:use`. */
			sanitize(html: string): Promise<string>;
		};
		vault: {
			/** A file's text, from Obsidian's cache. Needs `vault:read`. */
			read(path: string): Promise<FileText>;
			/** A file's text, from the disk. Needs `vault:read`. */
			readFresh(path: string): Promise<FileText>;
			/** A file's text from the disk, with the revision that `vault.edit` takes as `ifRevision`. Needs `vault:read`. */
			readForEdit(path: string): Promise<FileText & { revision: string }>;
			/** The texts of many files, in the order given. A missing one fails the call. Needs `vault:read`. */
			readMany(paths: string[]): Promise<{ files: FileText[] }>;
			/** A file's bytes. Needs `vault:read`. */
			readBinary(path: string): Promise<{ path: string; base64: string }>;
			/** A folder and all below it, sorted by path. Without a path, the whole vault. An unknown path gives none. Needs `vault:read`. */
			list(path?: string): Promise<{ files: Entry[] }>;
			/** One file or folder. Needs `vault:read`. */
			stat(path: string): Promise<Entry>;
			/** Whether a file or folder exists. Needs `vault:read`. */
			exists(path: string): Promise<{ value: boolean }>;
			/** The lines of Markdown notes that hold this text, in any letter case unless asked otherwise. Needs `vault:read`. */
			search(text: string, options?: SearchOptions): Promise<{ hits: Hit[] }>;
			/** The tasks in the notes that match, ready for a `tasks` view. Needs `vault:read`. */
			tasks(query?: TaskQuery): Promise<{ tasks: Task[] }>;
			/** Creates a file, and any missing folder above it. Needs `vault:create`. */
			create(path: string, content: string, times?: Times): Promise<File>;
			/** Creates a file from bytes. Needs `vault:create`. */
			createBinary(path: string, base64: string, times?: Times): Promise<File>;
			/** Creates a folder, and any missing folder above it. Needs `vault:create`. */
			createFolder(path: string): Promise<Folder>;
			/** Copies a file or folder. The source must lie in the scope of `vault:create` or of `vault:read`. Needs `vault:create`. */
			copy(path: string, newPath: string): Promise<Entry>;
			/** Replaces a file's text. Needs `vault:modify`. */
			modify(path: string, content: string, times?: Times): Promise<Ok>;
			/** Adds text to the end of a file, with no line break of its own. Needs `vault:modify`. */
			append(path: string, content: string, times?: Times): Promise<Ok>;
			/** Replaces a file's bytes. Needs `vault:modify`. */
			modifyBinary(path: string, base64: string, times?: Times): Promise<Ok>;
			/** Adds bytes to the end of a file. Needs `vault:modify`. */
			appendBinary(path: string, base64: string, times?: Times): Promise<Ok>;
			/** Replaces exact text, or adds text under a heading, and leaves all else as it is. `find` needs `vault:read` too. Needs `vault:modify`. */
			edit(path: string, change: Edit): Promise<Ok & { revision: string }>;
		};
		metadata: {
			/** All Markdown notes that match, in one call. `{}` matches every note. Needs `metadata:read`. */
			query(query?: Query): Promise<{ notes: Note[] }>;
			/** Obsidian's whole record of a file, or `null` if it keeps none. Needs `metadata:read`. */
			getFileCache(path: string): Promise<{ value: JsonObject | null }>;
			/** A note's tags, from its text and its properties. Needs `metadata:read`. */
			getAllTags(path: string): Promise<{ tags: string[] | null }>;
			/** The heading, block or footnote that a subpath such as `#Heading` names. Needs `metadata:read`. */
			resolveSubpath(path: string, subpath: string): Promise<{ value: JsonObject | null }>;
			/** The file that a link in the note `sourcePath` leads to. Needs `metadata:read`. */
			getFirstLinkpathDest(linkpath: string, sourcePath: string): Promise<File | null>;
			/** The shortest text that links to a file from the note `sourcePath`. With a scope or a hidden folder, its whole path. Needs `metadata:read`. */
			fileToLinktext(path: string, sourcePath: string, options?: { omitMdExtension?: boolean }): Promise<{ value: string }>;
			/** Every link between files: source, then target, then count. Needs `metadata:read`. */
			getResolvedLinks(): Promise<{ links: LinkCounts }>;
			/** Every link that leads to no file: source, then link text, then count. Needs `metadata:read`. */
			getUnresolvedLinks(): Promise<{ links: LinkCounts }>;
		};
		frontmatter: {
			/** Where the properties stand in a note's text. Needs `metadata:read`. */
			getInfo(content: string): Promise<{ value: FrontmatterInfo }>;
			/** The aliases among these properties. Needs `metadata:read`. */
			parseAliases(frontmatter: JsonObject | null): Promise<{ aliases: string[] | null }>;
			/** The tags among these properties. Needs `metadata:read`. */
			parseTags(frontmatter: JsonObject | null): Promise<{ tags: string[] | null }>;
			/** One property as a list of strings. Needs `metadata:read`. */
			parseStringArray(frontmatter: JsonObject | null, key: string): Promise<{ value: string[] | null }>;
			/** One property, or `null`. Needs `metadata:read`. */
			parseEntry(frontmatter: JsonObject | null, key: string): Promise<{ value: Json }>;
			/** Sets properties, or removes those given as `null`. Only their lines change. Needs `vault:modify`. */
			patch(path: string, changes: JsonObject): Promise<Ok>;
			/** Replaces all of a note's properties. Needs `vault:modify`. */
			replace(path: string, properties: JsonObject, times?: Times): Promise<Ok>;
		};
		fileManager: {
			/** Moves or renames a file or folder. Obsidian may rewrite the links to it in other notes, as the person has set it up. `linksPending` says that it has moved, and that Obsidian is still asking about the links. Needs `vault:move`. */
			renameFile(path: string, newPath: string): Promise<Ok & { linksPending?: true }>;
			/** Deletes a file or folder in the way that the person has set up. The history keeps a copy either way. Needs `vault:delete`. */
			trashFile(path: string): Promise<Ok>;
			/** The folder in which Obsidian would put a new file. `sourcePath` may be empty. Needs `file-manager:read`. */
			getNewFileParent(sourcePath: string, newFilePath?: string): Promise<Folder>;
			/** A link to a file from the note `sourcePath`, in the person's link style. Needs `file-manager:read`. */
			generateMarkdownLink(path: string, sourcePath: string, options?: { subpath?: string; alias?: string }): Promise<{ value: string }>;
		};
		workspace: {
			/** The file in the active tab. For the note that holds a block, use `note.read`. Needs `workspace:read`. */
			getActiveFile(): Promise<File | null>;
			/** The paths of recently opened files. Needs `workspace:read`. */
			getLastOpenFiles(): Promise<{ files: string[] }>;
			/** The tabs of one kind, such as `markdown`. Needs `workspace:read`. */
			getLeavesOfType(viewType: string): Promise<{ leaves: Leaf[] }>;
			/** The active file, the most recent tab, and whether there is an editor. Needs `workspace:read`. */
			getActiveViewInfo(): Promise<{ value: ActiveView }>;
			/** The tree of splits and tabs, without their private state. Needs `workspace:read`. */
			getLayout(): Promise<{ value: Layout }>;
			/** Opens what a link such as `Note#Heading` leads to. It never creates a note. Needs `workspace:navigate`. */
			openLinkText(linktext: string, sourcePath: string, options?: { newLeaf?: LeafKind; openState?: OpenState }): Promise<Ok>;
			/** Opens a file in the current tab. Needs `workspace:navigate`. */
			openFile(path: string, state?: OpenState): Promise<Ok>;
			/** Brings a tab into view. Needs `workspace:navigate`. */
			revealLeaf(leafId: string): Promise<Ok>;
			/** Makes a tab the active one. Needs `workspace:navigate`. */
			setActiveLeaf(leafId: string, options?: { focus?: boolean }): Promise<Ok>;
			/** Adds an empty tab or split. Needs `workspace:navigate`. */
			newLeaf(options?: { type?: LeafKind; direction?: Direction }): Promise<Leaf>;
		};
		editor: {
			/** The whole text, with what is not yet saved. Needs `editor:read`. */
			getValue(): Promise<{ value: string }>;
			/** The selected text. Needs `editor:read`. */
			getSelection(): Promise<{ value: string }>;
			/** One line. Lines and columns count from 0. Needs `editor:read`. */
			getLine(line: number): Promise<{ value: string }>;
			/** The text between two positions. Needs `editor:read`. */
			getRange(from: Pos, to: Pos): Promise<{ value: string }>;
			/** How many lines there are. Needs `editor:read`. */
			lineCount(): Promise<{ value: number }>;
			/** The number of the last line. Needs `editor:read`. */
			lastLine(): Promise<{ value: number }>;
			/** A position as a count of characters from the start. Needs `editor:read`. */
			posToOffset(pos: Pos): Promise<{ value: number }>;
			/** A count of characters from the start as a position. Needs `editor:read`. */
			offsetToPos(offset: number): Promise<Pos>;
			/** Whether the editor has the keyboard. Needs `editor:read`. */
			hasFocus(): Promise<{ value: boolean }>;
			/** The cursor, or one end of the selection. Needs `editor:read`. */
			getCursor(side?: CursorSide): Promise<Pos>;
			/** All selections. Needs `editor:read`. */
			listSelections(): Promise<{ selections: Selection[] }>;
			/** How far the editor is scrolled, in pixels. Needs `editor:read`. */
			getScrollInfo(): Promise<{ value: { top: number; left: number } }>;
			/** The word at a position. Needs `editor:read`. */
			wordAt(pos: Pos): Promise<{ value: Range | null }>;
			/** Replaces the whole text. Needs `editor:write`. */
			setValue(content: string): Promise<Ok>;
			/** Replaces one line. Needs `editor:write`. */
			setLine(line: number, text: string): Promise<Ok>;
			/** Replaces each selection, or inserts at the cursor. Needs `editor:write`. */
			replaceSelection(text: string, origin?: string): Promise<Ok>;
			/** Replaces the text between two positions, or inserts at one. Needs `editor:write`. */
			replaceRange(text: string, from: Pos, to?: Pos, origin?: string): Promise<Ok>;
			/** Takes back the editor's last change. Needs `editor:write`. */
			undo(): Promise<Ok>;
			/** Makes that change again. Needs `editor:write`. */
			redo(): Promise<Ok>;
			/** Runs one of the editor's own commands. Needs `editor:write`. */
			exec(command: EditorCommand): Promise<Ok>;
			/** Moves the cursor. Needs `editor:write`. */
			setCursor(pos: Pos): Promise<Ok>;
			/** Selects from `anchor` to `head`. Needs `editor:write`. */
			setSelection(anchor: Pos, head?: Pos): Promise<Ok>;
			/** Sets several selections. `main` is an index among them. Needs `editor:write`. */
			setSelections(selections: Selection[], main?: number): Promise<Ok>;
			/** Scrolls to a place, in pixels. `null` leaves that direction as it is. Needs `editor:write`. */
			scrollTo(x?: number | null, y?: number | null): Promise<Ok>;
			/** Scrolls until a range shows. Needs `editor:write`. */
			scrollIntoView(range: Range, center?: boolean): Promise<Ok>;
			/** Gives the editor the keyboard. Needs `editor:write`. */
			focus(): Promise<Ok>;
			/** Takes the keyboard from the editor. Needs `editor:write`. */
			blur(): Promise<Ok>;
		};
		storage: {
			/** A value that this exact script stored, or `null`. Editing the script starts an empty store. Needs `storage:read`. */
			get(key: string): Promise<{ value: Json }>;
			/** Its keys, the latest write first. Needs `storage:read`. */
			keys(): Promise<{ keys: string[] }>;
			/** Stores a value. A key is made of ASCII letters, digits and `._:-`. Needs `storage:write`. */
			set(key: string, value: Json): Promise<Ok>;
			/** Removes a value, if it is there. Needs `storage:write`. */
			delete(key: string): Promise<Ok>;
			/** Removes all of this script's values. Needs `storage:write`. */
			clear(): Promise<{ deleted: number }>;
		};
		globalStorage: {
			/** A value that all scripts share, or `null`. Needs `storage:global-read`. */
			get(key: string): Promise<{ value: Json }>;
			/** The shared keys, the latest write first. Needs `storage:global-read`. */
			keys(): Promise<{ keys: string[] }>;
			/** Stores a shared value. Needs `storage:global-write`. */
			set(key: string, value: Json): Promise<Ok>;
			/** Removes a shared value, if it is there. Needs `storage:global-write`. */
			delete(key: string): Promise<Ok>;
			/** Removes all shared values. Needs `storage:global-write`. */
			clear(): Promise<{ deleted: number }>;
		};
		network: {
			/** Sends an HTTP request and follows its redirects. A status from 400 up fails the call, unless `throw` is `false`. `json` is `null` if the body is not JSON. Needs `network:request`. */
			requestUrl(request: string | HttpRequest): Promise<HttpResponse>;
		};
	}

	/** What a failed call rejects with. */
	type ApiError = Error & { code: ErrorCode };
	type ErrorCode =
		| "unknown-method"
		| "missing-permission"
		| "out-of-scope"
		| "invalid-argument"
		| "invalid-response"
		| "path-refused"
		| "read-only"
		| "not-found"
		| "already-exists"
		| "conflict"
		| "busy"
		| "no-editor"
		| "network-refused"
		| "network-failed"
		| "http-status"
		| "limit-exceeded"
		| "storage-full"
		| "data-damaged"
		| "cancelled"
		| "host-failed";
}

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

declare namespace Gatehouse {
	interface Utils {
		/** The date in a time zone such as `Europe/Oslo`, by default the device's. */
		today(zone?: string): TemporalValue<"PlainDate">;
		yesterday(zone?: string): TemporalValue<"PlainDate">;
		tomorrow(zone?: string): TemporalValue<"PlainDate">;
		now(zone?: string): TemporalValue<"ZonedDateTime">;
		/** From milliseconds, `PT1H30M`, `{ hours: 1 }` or `2w 3d`. Units: y mo w d h m s ms us ns. */
		duration(value: number | string | object): TemporalValue<"Duration">;
		/** From a path or a wikilink. A view draws it as a link, and as text it is a wikilink. */
		link(target: string, display?: string, options?: { embed?: boolean }): LinkValue;
		/** Splits a path into its parts. A view draws it as a link, and as text it is the path. */
		file(source: string | { path: string; type?: string; stat?: Stat }): FileValue;
		/** With or without `#`. Spaces become hyphens. A view draws it as a tag. */
		tag(name: string): TagValue;
		/** 1500 gives `1.5 kB`, or `1.5 KiB` with `binary`. */
		formatBytes(bytes: number, options?: { binary?: boolean; decimals?: number }): string;
		/** `Café au lait!` gives `cafe-au-lait`. */
		slugify(text: string, options?: { separator?: string; lowercase?: boolean }): string;
	}
	interface LinkValue {
		kind: "link";
		path: string;
		subpath: string | null;
		display: string | null;
		embed: boolean;
		toMarkdown(): string;
	}
	interface FileValue {
		kind: "file";
		path: string;
		name: string;
		basename: string;
		extension: string;
		parent: string;
		type?: "file" | "folder";
		stat?: Stat;
		link(display?: string, options?: { embed?: boolean }): LinkValue;
	}
	interface TagValue {
		kind: "tag";
		name: string;
		levels: readonly string[];
	}
	/** An instance of that `Temporal` class. It is untyped in an editor that does not know `Temporal`. */
	type TemporalValue<Name extends string> = Globals extends { Temporal: Record<Name, Class<infer T>> } ? T : Loose;
	type Class<Instance> = { prototype: Instance };
	type Globals = typeof globalThis;
}

declare namespace Gatehouse {
	type View = (Table | List | Tasks | Chart | Heatmap | Sequence) & { title?: string };
	/** Markdown and HTML need `output:render-rich`. */
	type Formatted = { format: "text" | "markdown" | "html"; content: string };
	/** Text stays text. An array is shown with commas, and any other object as its JSON. */
	type Cell = string | number | boolean | null | undefined | LinkValue | FileValue | TagValue | Cell[] | object;

	type Table = { format: "table"; columns: string[]; rows: Cell[][] };
	type List = { format: "list"; items: ListItem[]; ordered?: boolean };
	type ListItem = Cell | { value: Cell; children: ListItem[] };
	type Tasks = { format: "tasks"; tasks: Pick<Task, "path" | "line" | "raw">[] };
	/** Each series has one value for each label, with `null` for a gap. */
	type Chart = { format: "chart"; type: "bar" | "line"; labels: Cell[] } & (Series | { series: Series[] });
	type Series = { name?: string; values: (number | null)[] };
	/** Dates are written as `2026-01-31`. */
	type Heatmap = { format: "heatmap"; days: Record<string, number | boolean>; from?: string; to?: string };
	type Sequence = { format: "sequence"; items: (View | Formatted | string)[] };
}
