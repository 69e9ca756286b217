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
