import * as z from 'zod';
import {firstThatFit} from '../support/collections.ts';
import {DreamError} from '../support/errors.ts';

export type PageRequest = {readonly offset: number; readonly limit: number; readonly revision?: string};

type Page = {
	readonly revision: string;
	readonly total: number;
	readonly next_offset: number | null;
	readonly items: readonly unknown[];
};

/** Claude Code takes 25,000 tokens from a tool. Bytes track tokens in every script, as characters do not. */
const maxPageBytes = 48_000;

/** The arguments of a tool whose result comes in pages. */
export function pageArguments(usual: number, most: number) {
	return {
		offset: z.int().min(0).default(0).describe('next_offset of the page before'),
		limit: z.int().min(1).max(most).default(usual),
		revision: z.string().optional().describe('revision of the page before: the call fails if there were edits since'),
	};
}

/** A page that would be too large for a client ends early. `show` gives an item as the client gets it. */
export function pageOf<Item>(
	all: readonly Item[],
	revision: string,
	request: PageRequest,
	show: (item: Item) => unknown = item => item,
): Page {
	if (request.revision !== undefined && request.revision !== revision)
		throw new DreamError('There were edits since that revision', {hint: 'Start again at offset 0, with no revision.'});
	const wanted = all.slice(request.offset, request.offset + request.limit).map(show);
	// One item is given whatever its size, or the pages would never end.
	const items = wanted.slice(0, Math.max(1, firstThatFit(wanted, maxPageBytes, bytesInJson).length));
	const end = request.offset + items.length;
	return {revision, total: all.length, next_offset: end < all.length ? end : null, items};
}

/** `offset` and `limit` count characters. */
export function pageOfText(
	text: string,
	revision: string,
	request: PageRequest,
): Omit<Page, 'items'> & {readonly text: string} {
	const {items, ...page} = pageOf([...text], revision, request);
	return {...page, text: items.join('')};
}

/** The characters of a text are joined, so they share one pair of quotes. */
function bytesInJson(item: unknown): number {
	return Buffer.byteLength(JSON.stringify(item)) - (typeof item === 'string' ? 2 : 0);
}
