import {diverges} from '../../compare/claims/compare-claims.ts';
import {Matching} from '../../compare/claims/match-claims.ts';
import {isPairDismissed} from '../../compare/decided.ts';
import {differInOneWord} from '../../compare/duplicates/one-word.ts';
import type {Pair, Side} from '../../compare/pair.ts';
import {relate} from '../../compare/relate.ts';
import {statementsOf} from '../../compare/statements.ts';
import {notesInCorrections, waitingDuplicates} from '../../judge/audit/waiting.ts';
import {readRewrites, spliceRewrites} from '../../judge/checks/rewrites.ts';
import {defineKind, rewriteList, rewriteRules} from '../../judge/kinds.ts';
import {documentOf, makeQuestion} from '../../judge/make-question.ts';
import {trustIn} from '../../judge/offers.ts';
import {askSurvey} from '../../judge/survey/survey.ts';
import type {Draft} from '../../kb/draft.ts';
import {quote} from '../../kb/finding.ts';
import {lowestTrust, type Trust} from '../../kb/layouts.ts';
import {mayRemove} from '../../kb/protection.ts';
import type {Note} from '../../note/note.ts';
import type {Offer} from '../../pass/proposal.ts';
import type {CheckedAnswer, Judge, Question} from '../../pass/question.ts';
import {lossChecked} from '../../pass/rejection.ts';
import type {JudgedContext, ProposeWithJudge} from '../../pass/stage.ts';
import {compareText} from '../../support/collections.ts';
import {gistOf} from '../shared/describe.ts';
import {doubtAbout} from './doubts.ts';
import {finishMerging, type Merging, mayShareAFile, mergePair} from './merged-note.ts';

const mergeKind = defineKind({
	name: 'merge',
	task: `Each question names a note that was made by joining two duplicates, so it may say things twice. Rewrite only the sentences that repeat each other. ${rewriteRules}`,
	answer: {rewrites: rewriteList},
	perCall: 8,
});

type Duplicate = {readonly pair: Pair; readonly sides?: readonly Side[]; readonly reason: string};

/** Below this share of words in common, nothing but the model's word says that two notes are one. */
const minOverlap = 0.3;

/** A model's merges choose their notes before those that rules are unsure of. */
export const propose: ProposeWithJudge = async (draft, context, byRules) => {
	// What a model calls a conflict must be known before rules pick the notes that they merge.
	await askSurvey(draft, context);
	const {offers} = await byRules();
	const safelyMerged = offers.flatMap(({trust, notes}) => (trust === 'safe' ? notes : []));
	const judged = await offerMerges(draft, safelyMerged, context);
	const taken = new Set(judged.flatMap(({notes}) => notes));
	return {offers: [...judged, ...offers.filter(({notes}) => !notes.some(note => taken.has(note)))]};
};

/** Code joins the notes, so nothing is lost. The model then words what they both say. */
async function offerMerges(draft: Draft, alreadyMerged: readonly Note[], context: JudgedContext): Promise<Offer[]> {
	const {judge} = context;
	const merges = (await freeDuplicates(draft, alreadyMerged, context)).map(checked => {
		const merging = mergePair(draft, checked.value.pair.notes);
		return {checked, merging, question: wordingQuestion(draft, merging, context)};
	});
	await judge.ask(merges.map(({question}) => question));

	const {disputed} = await context.compare(draft);
	const ready = merges.filter(({checked}) => !checked.value.pair.notes.some(note => disputed.has(note)));
	return ready.map(({checked, merging, question}) => {
		const {pair, sides = [], reason} = checked.value;
		const worded = judge.answerTo(question);
		const trustOf = (answer: CheckedAnswer<unknown>): Trust => trustIn(answer, 'rewording', pair.notes, judge);
		return {
			trust: lowestTrust(trustOf(checked), trustOf(worded ?? checked), ceilingOf(pair)),
			notes: pair.notes.toSorted((a, b) => compareText(a.origin, b.origin)),
			summary: gistOf(merging.result),
			reason,
			evidence: sides.map(({note, statement}) => quote(note, statement.claim)),
			choices: [finishMerging(draft, worded?.value ?? merging, context.today)],
			author: checked.author,
		};
	});
}

/** Each note goes in one merge at most. */
async function freeDuplicates(
	draft: Draft,
	alreadyMerged: readonly Note[],
	context: JudgedContext,
): Promise<CheckedAnswer<Duplicate>[]> {
	const surveyed = (await askSurvey(draft, context)).duplicates;
	const {pairs, disputed} = await context.compare(draft);
	const duplicates = [...surveyed, ...auditedDuplicates(draft, await pairs(), context.judge)];
	// A merge that waits for a correction is worded now, so that the review which follows needs no call.
	const waiting = new Set(notesInCorrections(draft, context.judge));
	const taken = new Set([...[...disputed].filter(note => !waiting.has(note)), ...alreadyMerged]);
	const isFree = (note: Note): boolean => !taken.has(note) && mayRemove(note, draft, context.today);
	return duplicates.filter(({value: {pair}}) => {
		if (!pair.notes.every(isFree) || !mayShareAFile(draft, ...pair.notes)) return false;
		for (const note of pair.notes) taken.add(note);
		return true;
	});
}

/** An audit may name two notes that rules never compared. */
function auditedDuplicates(draft: Draft, pairs: readonly Pair[], judge: Judge): CheckedAnswer<Duplicate>[] {
	return waitingDuplicates(draft, judge).flatMap(({value: [a, b], ...rest}) => {
		const pair = pairs.find(({notes}) => notes.includes(a) && notes.includes(b)) ?? relate(a, b, {similarity: 0});
		const isApart = pair.disputes.length > 0 || isPairDismissed([a, b], draft.kb.decisions);
		return isApart ? [] : {...rest, value: {pair, reason: 'They record the same thing.'}};
	});
}

function wordingQuestion(draft: Draft, merging: Merging, {judge, today}: JudgedContext): Question<Merging> {
	const {base, absorbed, result} = merging;
	const notes = [base, ...absorbed];
	return makeQuestion(mergeKind, {
		subjects: notes.map(note => judge.identify(draft, note)).sort(),
		notes,
		show: () => ({documents: documentOf(result), fields: {note: result.path}}),
		read({rewrites}, reportProblem) {
			const {splices, removes} = spliceRewrites(result, readRewrites(result, rewrites, reportProblem));
			const worded = {...merging, result: result.edited(splices), removes: [...merging.removes, ...removes]};
			lossChecked(draft, finishMerging(draft, worded, today));
			return worded;
		},
	});
}

/** Whatever a model says, notes whose claims diverge are never a ticked merge. */
function ceilingOf(pair: Pair): Trust {
	const {
		notes: [a, b],
		areSiblings,
		overlap,
	} = pair;
	const {matches, covered} = new Matching(statementsOf(a), statementsOf(b));
	const doesDiverge = matches.some(
		match => diverges(match) && match.closeness >= 0.5 && !(covered.has(match.a) && covered.has(match.b)),
	);
	if (areSiblings || doesDiverge || a.fields.status !== b.fields.status) return 'optional';
	if (doubtAbout(pair)?.trust === 'optional') return 'optional';
	return a.entry || overlap < minOverlap || differInOneWord(a, b) ? 'likely' : 'safe';
}
