// Spares a script that reads a listing's files in turn from a round trip for each. Guesses are ordinary calls, which
// the gate checks like any other, and an answer is used only if nothing has changed since it was asked for.
import type { Reply } from "../sandbox/protocol";
import type { Method } from "./calls";
import type { LineToGate, Receive } from "./line-to-gate";
import { Listing, ListingWalk } from "./listing-walk";
import { post } from "./platform";

/** News of a change waits unread while a script computes, so older knowledge than this is refreshed first. */
const TRUSTED_MS = 10;
/** So many calls under way are no walk, and following them would only cost time. */
const MANY_TOGETHER = 16;

export interface Request {
	method: Method;
	json: string;
	/** The argument, if there is only one and it is a string. */
	path: string | undefined;
	receive: Receive;
}

interface Guess {
	reply?: Reply;
}

/** A request that will be answered from a guess. */
interface Claim {
	request: Request;
	guess: Guess;
	/** The number of the first catch-up that was asked for after the request was made. */
	catchUp: number;
}

export class ReadAhead {
	private listing: Listing | undefined;
	private readonly walks = new Map<Method, ListingWalk<Guess>>();
	private claims: Claim[] = [];
	private requestsWaiting = 0;
	private upToDateAt = 0;
	private catchUpsAsked = 0;
	private catchUpsHeard = 0;
	private ticket = 0;

	constructor(private readonly line: LineToGate) {}

	request(request: Request): void {
		const { method, path } = request;
		if (!method.changesNothing) this.drop();
		const isWalking = method.readsAhead && path !== undefined && this.requestsWaiting < MANY_TOGETHER;
		const walk = isWalking ? this.walkOf(method) : undefined;
		const guess = path === undefined ? undefined : walk?.stepTo(path);
		// Calls that are made together need no help, and a guess must not race a write that is under way.
		const isInTurn = this.requestsWaiting === 0;

		if (guess) this.serve({ request, guess, catchUp: this.catchUpsAsked + 1 });
		else this.send(request);
		if (isInTurn) walk?.guessAhead((next) => this.guess(method, next));
	}

	/** Requests that were counting on a guess are sent after all, ahead of any write that follows them. */
	drop(): void {
		for (const walk of this.walks.values()) walk.forget();
		for (const { request } of this.claims.splice(0)) this.send(request);
	}

	/** Every change up to this time has been heard of. */
	heardUpTo(time: number): void {
		this.upToDateAt = time;
		if (this.claims.length > 0) for (const claim of this.claims.splice(0)) this.serve(claim);
	}

	caughtUp(ticket: number, time: number): void {
		this.ticket = ticket;
		this.catchUpsHeard += 1;
		this.heardUpTo(time);
	}

	private walkOf(method: Method): ListingWalk<Guess> | undefined {
		if (this.listing && !this.walks.has(method)) this.walks.set(method, new ListingWalk(this.listing));
		return this.walks.get(method);
	}

	private send({ method, json, receive }: Request): void {
		this.requestsWaiting += 1;
		this.line.send(method.id, json, (reply) => {
			this.requestsWaiting -= 1;
			if (method.id === "vault.list" && reply.value) {
				this.listing = new Listing(reply.value);
				this.walks.clear();
			}
			receive(reply);
		});
	}

	private guess(method: Method, path: string): Guess | undefined {
		const guess: Guess = {};
		const json = JSON.stringify([path]);
		if (this.line.limitPassedBy(json.length)) return undefined;
		this.line.send(method.id, json, (reply) => (guess.reply = reply));
		return guess;
	}

	private serve(claim: Claim): void {
		const { request, guess, catchUp } = claim;
		if (!guess.reply) {
			this.claims.push(claim);
		} else if (guess.reply.error) {
			this.send(request);
		} else if (Math.abs(Date.now() - this.upToDateAt) <= TRUSTED_MS || this.catchUpsHeard >= catchUp) {
			request.receive(guess.reply);
		} else {
			this.claims.push(claim);
			this.askToCatchUp();
		}
	}

	private askToCatchUp(): void {
		if (this.catchUpsAsked > this.catchUpsHeard) return;
		this.catchUpsAsked += 1;
		post({ type: "catch-up", ticket: this.ticket });
	}
}
