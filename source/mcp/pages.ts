import * as z from 'zod';
import {DreamError} from '../support/errors.ts';

export type PageRequest = {readonly offset: number; readonly limit: number; readonly revision?: string};

type Page<Item> = {
	readonly revision: string;
	readonly total: number;
	readonly next_offset: number | null;
	readonly items: readonly Item[];
};

/** Claude Code takes 25,000 tokens from a tool. Bytes track tokens in every script, as characters do not. */
const maxTextBytes = 48_000;

/** The arguments of a tool whose result comes in pages. */
export function pageArguments(usual: number, most: number) {
	return {
		offset: z.int().min(0).default(0).describe('next_offset of the page before'),
		limit: z.int().min(1).max(most).default(usual),
		revision: z.string().optional().describe('revision of the page before: the call fails if there were edits since'),
	};
}

export function pageOf<Item>(all: readonly Item[], revision: string, request: PageRequest): Page<Item> {
	if (request.revision !== undefined && request.revision !== revision)
		throw new DreamError('There were edits since that revision', {hint: 'Start again at offset 0, with no revision.'});
	const end = request.offset + request.limit;
	return {
		revision,
		total: all.length,
		next_offset: end < all.length ? end : null,
		items: all.slice(request.offset, end),
	};
}

/** `offset` and `limit` count characters, and a page that would be too large for a client ends early. */
export function pageOfText(
	text: string,
	revision: string,
	request: PageRequest,
): Omit<Page<string>, 'items'> & {readonly text: string} {
	const characters = [...text];
	const wanted = characters.slice(request.offset, request.offset + request.limit);
	const {items, ...page} = pageOf(characters, revision, {...request, limit: countThatFit(wanted)});
	return {...page, text: items.join('')};
}

function countThatFit(characters: readonly string[]): number {
	let bytes = 0;
	for (const [index, character] of characters.entries()) {
		bytes += Buffer.byteLength(character);
		if (bytes > maxTextBytes) return index;
	}
	return characters.length;
}
