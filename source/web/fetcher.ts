import type {PageFetcher} from './fetch-page.ts';
import {type Fetched, type Fetcher, provesOnline} from './fetched.ts';

const maxConcurrentFetches = 4;

/** Fetches each address once, a few at a time, and stops trying when the machine proves to be offline. */
export function createFetcher(fetchPage: PageFetcher): Fetcher {
	const inTurn = createQueue(maxConcurrentFetches);
	const results = new Map<string, Promise<Fetched>>();
	const silentHosts = new Set<string>();
	const offline = new AbortController();
	let isOnline = false;

	const attempt = async (url: string): Promise<Fetched> => {
		if (offline.signal.aborted) return {kind: 'unreachable', url, why: 'could not be reached'};
		const fetched = await fetchPage(url, offline.signal);
		isOnline ||= provesOnline(fetched);
		// A name that no longer exists fails at once, and says nothing of the others. It is waiting that must not add up.
		if (fetched.kind === 'unreachable' && fetched.timedOut) silentHosts.add(new URL(url).host);
		if (!isOnline && silentHosts.size >= maxConcurrentFetches) offline.abort();
		return fetched;
	};
	return url => {
		const result = results.get(url) ?? inTurn(() => attempt(url));
		results.set(url, result);
		return result;
	};
}

function createQueue(places: number): <Value>(job: () => Promise<Value>) => Promise<Value> {
	const waiting: (() => void)[] = [];
	let free = places;
	return async job => {
		if (free > 0) free--;
		else await new Promise<void>(resolve => waiting.push(resolve));
		try {
			return await job();
		} finally {
			const next = waiting.shift();
			if (next) next();
			else free++;
		}
	};
}
