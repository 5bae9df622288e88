/** A page as markdown-like text. */
export type Page = {readonly kind: 'page'; readonly url: string; readonly text: string};

/**
 * `gone` is a 404 or 410. `unreachable` means that no connection was made, which is also what being offline looks like.
 * `refused` is dream's own doing. `why` follows the address in a sentence.
 */
export type Failure = {
	readonly kind: 'gone' | 'unreadable' | 'unreachable' | 'refused';
	readonly url: string;
	readonly why: string;
	/** For `unreachable`: whether it took a wait to find that out. */
	readonly timedOut?: boolean;
};

export type Fetched = Page | Failure;

/** Reads one address. It never rejects. */
export type Fetcher = (url: string) => Promise<Fetched>;

export function provesOnline({kind}: Fetched): boolean {
	return kind !== 'unreachable' && kind !== 'refused';
}
