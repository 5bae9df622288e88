import * as z from 'zod';
import {DreamError} from '../support/errors.ts';

type PageRequest = {readonly offset: number; readonly limit: number; readonly revision?: string};

type Page<Item> = {
	readonly revision: string;
	readonly total: number;
	readonly next_offset: number | null;
	readonly items: readonly Item[];
};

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
