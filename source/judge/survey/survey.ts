import type {Comparer, Comparison} from '../../compare/comparison.ts';
import {disputeKey, evidenceOf, type Pair, type Side} from '../../compare/pair.ts';
import type {Draft} from '../../kb/draft.ts';
import type {CheckedAnswer, Judge, Question} from '../../pass/question.ts';
import type {JudgedContext} from '../../pass/stage.ts';
import {memoize} from '../../support/memoize.ts';
import {askAudit} from '../audit/audit.ts';
import {notesInCorrections} from '../audit/waiting.ts';
import {answersTo} from '../offers.ts';
import {type Contradiction, type NoteAnswer, noteQuestions} from './note-question.ts';
import {type PairAnswer, pairQuestions} from './pair-question.ts';

/** What a model has found in a draft, without the disputes that the owner has dismissed. */
type SurveyAnswers = {
	readonly duplicates: readonly CheckedAnswer<PairAnswer>[];
	readonly conflicts: readonly CheckedAnswer<PairAnswer>[];
	readonly contradictions: readonly CheckedAnswer<Contradiction>[];
	readonly noteAnswers: readonly CheckedAnswer<NoteAnswer>[];
};

type Survey = {readonly pairs: Question<PairAnswer | undefined>[]; readonly notes: Question<NoteAnswer>[]};

/** Where no audit stands in for it, asks how the pairs relate and then about each note, because a dispute of either sort holds up merges and prunes. */
export async function askSurvey(draft: Draft, context: JudgedContext): Promise<SurveyAnswers> {
	const {compare, judge} = context;
	await askAudit(draft, context);
	const survey = surveyOf(draft, await (await compare(draft)).pairs(), judge);
	await judge.survey(
		survey.pairs,
		draft.notes.map(note => judge.identify(draft, note)),
	);
	await judge.ask(survey.notes);
	return readAnswers(draft, survey, judge);
}

/** Makes a model's conflicts and corrections count as disputes, so that no stage merges, splits or prunes their notes. It calls nothing. */
export function withSurveyAnswers(compare: Comparer, judge: Judge): Comparer {
	return async (draft): Promise<Comparison> => {
		const byRules = await compare(draft);
		const pairs = await byRules.pairs();
		const {duplicates, conflicts, contradictions} = readAnswers(draft, surveyOf(draft, pairs, judge), judge);
		const answerByPair = new Map([...duplicates, ...conflicts].map(({value}) => [value.pair, value]));
		const answered = pairs.map(pair => withAnswer(pair, answerByPair.get(pair))).sort((a, b) => b.score - a.score);
		return {
			conflicts: answered.filter(({disputes}) => disputes.length > 0),
			duplicates: async () => answered.filter(({relation}) => relation === 'duplicate'),
			pairs: async () => answered,
			eachPair: () => answered,
			disputed: new Set([
				...byRules.disputed,
				...notesInCorrections(draft, judge),
				...[...conflicts, ...contradictions].flatMap(({value}) => value.sides.map(({note}) => note)),
			]),
		};
	};
}

/** Names "both are true" for two sentences that a model set against each other. */
export function dismissalKey(sides: readonly [Side, Side]): string {
	return disputeKey({kind: 'value', sides});
}

const surveysOf = memoize((_judge: Judge) => new WeakMap<Draft, Survey>());

/** The questions about a draft are posed once, from the pairs as rules found them. */
function surveyOf(draft: Draft, pairs: readonly Pair[], judge: Judge): Survey {
	const survey = surveysOf(judge).get(draft) ?? {
		pairs: pairQuestions(draft, pairs, judge),
		notes: noteQuestions(draft, judge),
	};
	surveysOf(judge).set(draft, survey);
	return survey;
}

function readAnswers({kb}: Draft, survey: Survey, judge: Judge): SurveyAnswers {
	const stands = ({value}: CheckedAnswer<Contradiction>): boolean =>
		!kb.decisions.has('dismissed', dismissalKey(value.sides));
	const pairAnswers = answersTo(survey.pairs, judge).flatMap(({value, ...rest}) => (value ? {...rest, value} : []));
	const noteAnswers = answersTo(survey.notes, judge);
	return {
		duplicates: pairAnswers.filter(({value}) => value.relation === 'duplicate'),
		conflicts: pairAnswers.filter(checked => checked.value.relation !== 'duplicate' && stands(checked)),
		contradictions: noteAnswers
			.flatMap(checked => checked.value.contradictions.map(value => ({...checked, value})))
			.filter(stands),
		noteAnswers,
	};
}

function withAnswer(pair: Pair, answer: PairAnswer | undefined): Pair {
	if (!answer) return pair;
	const [a, b] = answer.sides[0].note === pair.notes[0] ? answer.sides : [answer.sides[1], answer.sides[0]];
	const suspects = [a.statement, b.statement] as const;
	return {
		...pair,
		relation: answer.relation,
		suspects: () => suspects,
		evidence: () => evidenceOf(suspects),
		score: (1 + pair.score) / 2,
	};
}
