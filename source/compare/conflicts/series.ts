import {groupBy} from '../../support/collections.ts';
import {isSupersession, type Pair, type Side} from '../pair.ts';

/** A fact may have changed twice. A sentence that stands with more values than that is a form that gets filled in. */
const maxValues = 3;

/** Drops the disputes over a sentence that recurs with many values, such as "The queue holds 41 jobs". */
export function withoutSeries(pairs: readonly Pair[]): Pair[] {
	const sides = pairs.flatMap(({disputes}) =>
		disputes.flatMap(dispute => (isSupersession(dispute) ? [] : dispute.sides)),
	);
	const series = [...groupBy(sides, frameOf).values()].filter(
		group => new Set(group.map(({statement}) => statement.tokens.map(({id}) => id).join())).size > maxValues,
	);
	const recurring = new Set(series.flat());
	return pairs.map(pair => {
		const disputes = pair.disputes.filter(dispute => !dispute.sides.every(side => recurring.has(side)));
		if (disputes.length === pair.disputes.length) return pair;
		return disputes.length > 0 ? {...pair, disputes} : {...pair, disputes, relation: 'related', areSiblings: true};
	});
}

/** A sentence without the words at issue. */
function frameOf({statement, words}: Side): string {
	return statement.tokens.flatMap(({isTerm, text, id}) => (isTerm && !words.includes(text) ? id : [])).join();
}
