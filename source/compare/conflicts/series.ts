import {groupBy} from '../../support/collections.ts';
import {isSupersession, type Pair, type Side} from '../pair.ts';
import {conflicts} from '../thresholds.ts';

/** Drops the disputes over a sentence that recurs with many values, such as "The queue holds 41 jobs". */
export function dropSeriesDisputes(pairs: readonly Pair[]): Pair[] {
	const sides = pairs.flatMap(({disputes}) =>
		disputes.flatMap(dispute => (isSupersession(dispute) ? [] : dispute.sides)),
	);
	const series = [...groupBy(sides, templateOf).values()].filter(
		group =>
			new Set(group.map(({statement}) => statement.tokens.map(({id}) => id).join())).size >
			conflicts.maxValuesOfOneFact,
	);
	const recurring = new Set(series.flat());
	return pairs.map(pair => {
		const disputes = pair.disputes.filter(dispute => !dispute.sides.every(side => recurring.has(side)));
		if (disputes.length === pair.disputes.length) return pair;
		return disputes.length > 0 ? {...pair, disputes} : {...pair, disputes, relation: 'related', areSiblings: true};
	});
}

/** A sentence without the words at issue. */
function templateOf({statement, words}: Side): string {
	return statement.tokens.flatMap(({isTerm, text, id}) => (isTerm && !words.includes(text) ? id : [])).join();
}
