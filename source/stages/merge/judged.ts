import {diverges} from '../../compare/claims/compare-claims.ts';
import {matchStatements} from '../../compare/claims/match-claims.ts';
import {differInOneWord} from '../../compare/duplicates/one-word.ts';
import type {Pair} from '../../compare/pair.ts';
import {statementsOf} from '../../compare/statements.ts';
import {lossChecked} from '../../judge/checks/rejection.ts';
import {readRewrites, spliceRewrites} from '../../judge/checks/rewrites.ts';
import {kinds} from '../../judge/kinds.ts';
import {documentOf, pose} from '../../judge/make-question.ts';
import {type JudgedContext, trustIn} from '../../judge/offers.ts';
import type {Ruling} from '../../judge/survey/pair-question.ts';
import {hearRulings} from '../../judge/survey/survey.ts';
import type {Draft} from '../../kb/draft.ts';
import {quote} from '../../kb/finding.ts';
import {lowestTrust, type Trust} from '../../kb/layouts.ts';
import {mayRemove} from '../../kb/protection.ts';
import type {Note} from '../../note/note.ts';
import type {Offer} from '../../pass/proposal.ts';
import type {Question, Verdict} from '../../pass/question.ts';
import {byText} from '../../support/collections.ts';
import {gistOf} from '../shared/describe.ts';
import {doubtAbout} from './doubts.ts';
import {finishMerging, type Merging, mayShareAFile, mergePair} from './merged-note.ts';

/** Below this share of words in common, nothing but the model's word says that two notes are one. */
const minOverlap = 0.3;

/** A model's merges choose their notes before those that rules are unsure of. */
export async function withMerges(byRules: readonly Offer[], draft: Draft, context: JudgedContext): Promise<Offer[]> {
	const sure = byRules.filter(({trust}) => trust === 'safe');
	const judged = await offerMerges(
		draft,
		sure.flatMap(({notes}) => notes),
		context,
	);
	const taken = new Set(judged.flatMap(({notes}) => notes));
	return [...judged, ...byRules.filter(({notes}) => !notes.some(note => taken.has(note)))];
}

/** Code joins the notes, so nothing is lost. The model then words what they both say. */
async function offerMerges(draft: Draft, spokenFor: readonly Note[], context: JudgedContext): Promise<Offer[]> {
	const {judge} = context;
	const merges = (await freeDuplicates(draft, spokenFor, context)).map(verdict => {
		const merging = mergePair(draft, verdict.value.pair.notes);
		return {verdict, merging, question: wordingQuestion(draft, merging, context)};
	});
	await judge.ask(merges.map(({question}) => question));

	return merges.map(({verdict, merging, question}) => {
		const {pair, sides, reason} = verdict.value;
		const worded = judge.verdictOn(question);
		const trustOf = (answer: Verdict<unknown>): Trust => trustIn(answer, 'rewording', pair.notes, judge);
		return {
			trust: lowestTrust(trustOf(verdict), trustOf(worded ?? verdict), ceilingOf(pair)),
			notes: pair.notes.toSorted((a, b) => byText(a.origin, b.origin)),
			summary: gistOf(merging.result),
			reason,
			evidence: sides.map(({note, statement}) => quote(note, statement.claim)),
			choices: [finishMerging(draft, worded?.value ?? merging, context.today)],
			author: verdict.author,
		};
	});
}

/** Each note goes in one merge at most. */
async function freeDuplicates(
	draft: Draft,
	spokenFor: readonly Note[],
	context: JudgedContext,
): Promise<Verdict<Ruling>[]> {
	const {duplicates} = await hearRulings(draft, context);
	const {disputed} = await context.compare(draft);
	const taken = new Set([...disputed, ...spokenFor]);
	const isFree = (note: Note): boolean => !taken.has(note) && mayRemove(note, draft, context.today);
	return duplicates.filter(({value: {pair}}) => {
		if (!pair.notes.every(isFree) || !mayShareAFile(draft, ...pair.notes)) return false;
		for (const note of pair.notes) taken.add(note);
		return true;
	});
}

function wordingQuestion(draft: Draft, merging: Merging, {judge, today}: JudgedContext): Question<Merging> {
	const {base, absorbed, result} = merging;
	const notes = [base, ...absorbed];
	return pose(kinds.merge, {
		subjects: notes.map(note => judge.identify(draft, note)).sort(),
		notes,
		show: () => ({documents: documentOf(result), fields: {note: result.path}}),
		read({rewrites}, setAside) {
			const {splices, removes} = spliceRewrites(result, readRewrites(result, rewrites, setAside));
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
	const {matches, covered} = matchStatements(statementsOf(a), statementsOf(b));
	const doesDiverge = matches.some(
		match => diverges(match) && match.closeness >= 0.5 && !(covered.has(match.a) && covered.has(match.b)),
	);
	if (areSiblings || doesDiverge || a.fields.status !== b.fields.status) return 'optional';
	if (doubtAbout(pair)?.trust === 'optional') return 'optional';
	return overlap < minOverlap || differInOneWord(a, b) ? 'likely' : 'safe';
}
