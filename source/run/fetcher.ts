import {lazy} from '../support/memoize.ts';
import type {Fetcher} from '../web/fetched.ts';
import type {PassOptions} from './options.ts';

/** One for the whole process, so that planning again fetches nothing again. The HTTP client loads with the first fetch. */
const sharedFetcher = (allowsPrivate: boolean): Fetcher => {
	const load = lazy(async () => {
		const [{createFetcher}, {createPageFetcher}] = await Promise.all([
			import('../web/fetcher.ts'),
			import('../web/fetch-page.ts'),
		]);
		return createFetcher(createPageFetcher({allowsPrivate}));
	});
	return async url => (await load())(url);
};

const [guarded, unguarded] = [sharedFetcher(false), sharedFetcher(true)];

export function fetcherFor({fetch, offline, allowPrivateSources}: PassOptions): Fetcher | undefined {
	if (fetch || offline) return fetch;
	return allowPrivateSources ? unguarded : guarded;
}
