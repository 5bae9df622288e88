import type {Comparer, Comparison} from '../../compare/comparison.ts';
import {disputeKey, type Pair, type Side} from '../../compare/pair.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Judge, Question, Verdict} from '../../pass/question.ts';
import {memoize} from '../../support/memoize.ts';
import {type JudgedContext, verdictsOn} from '../offers.ts';
import {type Contradiction, type Examination, noteQuestions} from './note-question.ts';
import {pairQuestions, type Ruling} from './pair-question.ts';

/** What a model has found in a draft, without the disputes that the owner has dismissed. */
type Rulings = {
	readonly duplicates: readonly Verdict<Ruling>[];
	readonly conflicts: readonly Verdict<Ruling>[];
	readonly contradictions: readonly Verdict<Contradiction>[];
	readonly examinations: readonly Verdict<Examination>[];
};

type Docket = {readonly pairs: Question<Ruling | undefined>[]; readonly notes: Question<Examination>[]};

/** Asks how the pairs relate and then about each note, because a dispute of either sort holds up merges and prunes. */
export async function hearRulings(draft: Draft, {compare, judge}: JudgedContext): Promise<Rulings> {
	const docket = docketOf(draft, (await compare(draft)).pairs, judge);
	await judge.survey(
		docket.pairs,
		draft.notes.map(note => judge.identify(draft, note)),
	);
	await judge.ask(docket.notes);
	return rulingsOn(draft, docket, judge);
}

/** Makes a model's conflicts count as disputes, so that no stage merges, splits or prunes their notes. It calls nothing. */
export function withRulings(compare: Comparer, judge: Judge): Comparer {
	return async (draft): Promise<Comparison> => {
		const {pairs, disputed} = await compare(draft);
		const {duplicates, conflicts, contradictions} = rulingsOn(draft, docketOf(draft, pairs, judge), judge);
		const ruled = new Map([...duplicates, ...conflicts].map(({value}) => [value.pair, value]));
		return {
			pairs: pairs.map(pair => overruled(pair, ruled.get(pair))).sort((a, b) => b.score - a.score),
			disputed: new Set([
				...disputed,
				...[...conflicts, ...contradictions].flatMap(({value}) => value.sides.map(({note}) => note)),
			]),
		};
	};
}

/** Names "both are true" for two sentences that a model set against each other. */
export function dismissalKey(sides: readonly [Side, Side]): string {
	return disputeKey({kind: 'value', sides});
}

const docketsOf = memoize((_judge: Judge) => new WeakMap<Draft, Docket>());

/** The questions about a draft are posed once, from the pairs as rules found them. */
function docketOf(draft: Draft, pairs: readonly Pair[], judge: Judge): Docket {
	const docket = docketsOf(judge).get(draft) ?? {
		pairs: pairQuestions(draft, pairs, judge),
		notes: noteQuestions(draft, judge),
	};
	docketsOf(judge).set(draft, docket);
	return docket;
}

function rulingsOn({kb}: Draft, docket: Docket, judge: Judge): Rulings {
	const stands = ({value}: Verdict<Contradiction>): boolean =>
		!kb.decisions.has('dismissed', dismissalKey(value.sides));
	const rulings = verdictsOn(docket.pairs, judge).flatMap(({value, ...rest}) => (value ? {...rest, value} : []));
	const examinations = verdictsOn(docket.notes, judge);
	return {
		duplicates: rulings.filter(({value}) => value.relation === 'duplicate'),
		conflicts: rulings.filter(verdict => verdict.value.relation !== 'duplicate' && stands(verdict)),
		contradictions: examinations
			.flatMap(verdict => verdict.value.contradictions.map(value => ({...verdict, value})))
			.filter(stands),
		examinations,
	};
}

function overruled(pair: Pair, ruling: Ruling | undefined): Pair {
	if (!ruling) return pair;
	const [a, b] = ruling.sides[0].note === pair.notes[0] ? ruling.sides : [ruling.sides[1], ruling.sides[0]];
	return {...pair, relation: ruling.relation, suspects: [a.statement, b.statement], score: (1 + pair.score) / 2};
}
