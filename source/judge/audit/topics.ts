import type {Pair} from '../../compare/pair.ts';
import {addTo, firstThatFit, sumBy, unique} from '../../support/collections.ts';
import type {Part} from './parts.ts';
import {rivalFinder} from './rivals.ts';

/** One call's share of the memory. `audited` are the parts that have their rivals beside them, and `shown` all that it holds. */
type Topic = {readonly audited: readonly Part[]; readonly shown: readonly Part[]};

/** What an index says beside its entries goes with every topic, up to this share of a call. */
const maxShareOfIndexes = 0.1;

/**
 * Puts each due part into a topic of at most `maxTokens`, with its rivals. A topic grows through the rivals that it holds
 * already, so that few notes are sent twice.
 */
export function topicsOf(
	parts: readonly Part[],
	due: readonly Part[],
	pairs: readonly Pair[],
	maxTokens: number,
): Topic[] {
	const rivalsOf = rivalFinder(parts, pairs);
	const ofIndexes = parts.filter(({file}) => file.role === 'index');
	const everywhere = tokensIn(ofIndexes) <= maxShareOfIndexes * maxTokens ? ofIndexes : [];
	const left = new Set(due);
	const topics: Topic[] = [];
	const topicsByPart = new Map<Part, ReadonlySet<Part>[]>();
	const haveMet = (a: Part, b: Part): boolean => topicsByPart.get(a)?.some(topic => topic.has(b)) ?? false;
	while (left.size > 0) {
		const shown = new Set(everywhere);
		const audited: Part[] = [];
		let room = maxTokens - tokensIn(everywhere);
		for (const part of candidatesFor(shown, left)) {
			const wanted = unique([part, ...rivalsOf(part).filter(rival => !haveMet(part, rival))]).filter(
				each => !shown.has(each),
			);
			const added = audited.length === 0 ? firstThatFit(wanted, room, ({tokens}) => tokens) : wanted;
			if (tokensIn(added) > room) continue;
			for (const each of added) shown.add(each);
			room -= tokensIn(added);
			audited.push(part);
			left.delete(part);
		}
		for (const part of shown) addTo(topicsByPart, part, shown);
		topics.push({audited, shown: [...shown]});
	}
	return topics;
}

/** Each part that is left, once: first those that the topic holds, which it gains as it grows. */
function* candidatesFor(shown: ReadonlySet<Part>, left: ReadonlySet<Part>): Generator<Part> {
	const tried = new Set<Part>();
	for (const seed of left) {
		for (const part of thenShown(seed, shown)) {
			if (tried.has(part) || !left.has(part)) continue;
			tried.add(part);
			yield part;
		}
	}
}

function* thenShown(seed: Part, shown: ReadonlySet<Part>): Generator<Part> {
	const size = shown.size;
	yield seed;
	if (shown.size > size) yield* shown;
}

function tokensIn(parts: readonly Part[]): number {
	return sumBy(parts, ({tokens}) => tokens);
}
