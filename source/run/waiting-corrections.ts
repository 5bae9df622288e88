// The corrections that `dream correct` offers with no file: those that wait, and those that a model drafts for the owner's sentence.

import {askAudit} from '../judge/audit/audit.ts';
import {sentenceQuestion} from '../judge/audit/sentence-question.ts';
import {waitingCorrections} from '../judge/audit/waiting.ts';
import type {JudgeListener} from '../judge/listener.ts';
import type {Draft} from '../kb/draft.ts';
import {overlaps} from '../note/splice.ts';
import {isDismissed} from '../pass/dismissals.ts';
import {correctionsFromHistory} from '../stages/correct/from-history.ts';
import {type Item, itemsFor, itemsForSentence, reviewItem} from '../stages/correct/review.ts';
import {checkRepository} from './check-repository.ts';
import {openJudge} from './open-judge.ts';
import {contextFor} from './open-pass.ts';
import type {PassOptions} from './options.ts';

/** Those from git come first, since their spans hold only for the text as it is. With `--agent`, what is unread is audited. */
export async function waitingItems(loaded: Draft, options: PassOptions, listener: JudgeListener): Promise<Item[]> {
	const {judge, onCallsEnd} = await openJudge(loaded, options, listener);
	const {stale} = await checkRepository(loaded, options);
	const context = {...contextFor(loaded, options), judge, stale};
	await askAudit(loaded, context).finally(onCallsEnd);
	const waiting = [...correctionsFromHistory(loaded, stale), ...waitingCorrections(loaded, judge)].map(correction => ({
		correction,
	}));
	return itemsFor(loaded, waiting, context.today).filter(item => {
		const {finding} = reviewItem(loaded, item, context.today);
		return !finding || (finding.rule === 'question' && !isDismissed(finding, {before: loaded, dismissals: []}));
	});
}

/** What the model drafts, and after it, unticked, the passages that rules found and it left. */
export async function draftedItems(
	loaded: Draft,
	sentence: string,
	options: PassOptions,
	listener: JudgeListener,
): Promise<Item[]> {
	const {judge, limits, onCallsEnd} = await openJudge(loaded, options, listener);
	const {today} = contextFor(loaded, options);
	const question = sentenceQuestion(loaded, sentence, {today, maxTokens: limits?.batchTokens ?? 0});
	await judge.ask([question]).finally(onCallsEnd);
	const {value = [], author} = judge.answerTo(question) ?? {};
	const drafted = itemsFor(
		loaded,
		value.map(correction => ({correction: {...correction, author}})),
		today,
	);

	const edits = drafted.flatMap(item => reviewItem(loaded, item, today).edits);
	const left = itemsForSentence(loaded, sentence, today).filter(
		({passage}) =>
			!edits.some(edit => edit.note === passage?.note && (edit.action === 'supersede' || overlaps(edit, passage))),
	);
	return [...drafted, ...left.map(item => ({...item, isTicked: item.isTicked && edits.length === 0}))];
}
