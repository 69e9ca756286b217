// Guesses which files a script will ask for next, from how it has walked a listing so far.

interface ListedFile {
	path: string;
	extension: string;
	size: number;
}

/** Reading two files in order may be chance. */
const STEPS_BEFORE_GUESSING = 3;
/** A script that skips more than this at a time would leave most guesses unused. */
const MOST_SKIPPED = 8;
const MOST_FILES_AHEAD = 512;
const MOST_BYTES_AHEAD = 8_000_000;
const LARGEST_FILE = 1_000_000;

/** A copy of the files in a `vault.list` result, taken before the script can change it. */
export class Listing {
	readonly files: ListedFile[] = [];
	private indexes: Map<string, number> | undefined;

	constructor(result: unknown) {
		const { files = [] } = result as { files?: { path: string; extension: string; stat?: { size: number } }[] };
		for (const { path, extension, stat } of files) if (stat) this.files.push({ path, extension, size: stat.size });
	}

	indexOf(path: string): number | undefined {
		this.indexes ??= new Map(this.files.map((file, index) => [file.path, index]));
		return this.indexes.get(path);
	}
}

/** One method's way through a listing. `Guess` is whatever stands for a file that was asked for ahead of time. */
export class ListingWalk<Guess> {
	private position = -1;
	private steps = 0;
	private readonly extensions = new Set<string>();
	/** In listing order. */
	private readonly ahead = new Map<number, { guess: Guess; size: number }>();
	private bytesAhead = 0;
	private frontier = -1;

	constructor(private readonly listing: Listing) {}

	/** Notes that the script asked for this file, and gives up the guess for it, if there is one. */
	stepTo(path: string): Guess | undefined {
		const index = this.listing.indexOf(path);
		const file = this.listing.files[index ?? -1];
		if (index === undefined || !file) return undefined;
		this.steps = index > this.position && !this.skipsMany(index) ? this.steps + 1 : 1;
		if (index <= this.position) this.forget();
		this.position = index;
		this.extensions.add(file.extension);

		const guess = this.ahead.get(index)?.guess;
		for (const [passed, { size }] of this.ahead) {
			if (passed > index) break;
			this.ahead.delete(passed);
			this.bytesAhead -= size;
		}
		return guess;
	}

	/** The window grows with the walk, so that a script which stops early wastes at most twice what it used. */
	guessAhead(makeGuess: (path: string) => Guess | undefined): void {
		const most = Math.min(2 * this.steps, MOST_FILES_AHEAD);
		// Refilled by halves, so that guesses travel in batches.
		const isLow = this.ahead.size <= most / 2 && this.bytesAhead <= MOST_BYTES_AHEAD / 2;
		if (this.steps < STEPS_BEFORE_GUESSING || !isLow) return;
		this.frontier = Math.max(this.frontier, this.position);
		while (this.ahead.size < most && this.bytesAhead < MOST_BYTES_AHEAD) {
			const file = this.listing.files[this.frontier + 1];
			if (!file) return;
			this.frontier += 1;
			if (!this.extensions.has(file.extension) || file.size > LARGEST_FILE) continue;
			const guess = makeGuess(file.path);
			if (!guess) return;
			this.ahead.set(this.frontier, { guess, size: file.size });
			this.bytesAhead += file.size;
		}
	}

	forget(): void {
		this.ahead.clear();
		this.bytesAhead = 0;
		this.frontier = -1;
		this.steps = 0;
	}

	private skipsMany(to: number): boolean {
		let skipped = 0;
		for (let index = this.position + 1; index < to && skipped <= MOST_SKIPPED; index++) {
			if (this.extensions.has(this.listing.files[index]?.extension ?? "")) skipped += 1;
		}
		return skipped > MOST_SKIPPED;
	}
}
