import * as z from 'zod/mini';
import {defineKind} from '../../judge/kinds.ts';
import {makeQuestion} from '../../judge/make-question.ts';
import {askAndRead, type DraftOffer, offersFrom, reasonOf} from '../../judge/offers.ts';
import type {Draft} from '../../kb/draft.ts';
import {quote} from '../../kb/finding.ts';
import type {Question} from '../../pass/question.ts';
import type {JudgedContext, StageResult} from '../../pass/stage.ts';
import {uniqueBy} from '../../support/collections.ts';
import {digest} from '../../support/hash.ts';
import {shorten} from '../../support/text.ts';
import {wordsOfItem} from './capture.ts';
import {capturesIn} from './judged-items.ts';
import type {Placed} from './place-items.ts';
import {cutOut, keepAsNote} from './settle-file.ts';

const inboxKind = defineKind({
	name: 'inbox',
	task: `Each question gives an "item" that was jotted down during a session. Is it durable: would it help in a later session? Preferences, decisions, facts about a system and lessons are. Greetings, progress reports and steps of a task in hand are not. An item that is not durable is dropped, so when in doubt call it durable.`,
	answer: {durable: z.boolean(), reason: z.string()},
	perCall: 40,
});

/** Drops the inbox items that a model finds are not durable, and keeps those that rules took for transient and it does not. */
export async function propose(draft: Draft, {judge, today}: JudgedContext): Promise<StageResult> {
	const captures = uniqueBy(capturesIn(draft, today), ({file, words}) => file.path + words.text);
	const answers = await askAndRead(captures.map(questionOf), judge);
	return {
		offers: answers.flatMap(checked =>
			offersFrom([checked], checked.value?.notices ? 'forgetting' : 'rewording', judge),
		),
	};
}

function questionOf(placed: Placed): Question<DraftOffer | undefined> {
	const {file, item, words, kind} = placed;
	return makeQuestion(inboxKind, {
		subjects: [digest(words.text)],
		notes: [file],
		show: () => ({documents: {}, fields: {item: words.text.trim()}}),
		read({durable, reason}): DraftOffer | undefined {
			const evidence = quote(file, item);
			const verb = durable ? 'keep' : 'drop';
			const offer = {
				notes: [file],
				topic: `${verb} ${digest(words.text)}`,
				summary: `${verb} "${shorten(evidence.text, 60)}"`,
				reason: reasonOf(reason),
				evidence: [evidence],
			};
			if (durable) return kind === 'transient' ? {...offer, choices: [keepAsNote(placed)]} : undefined;
			return {
				...offer,
				notices: [`Dropped from ${file.path} as passing, on a model's word: "${shorten(evidence.text, 200)}"`],
				choices: [{kind: 'drop', label: 'Drop it', edits: [cutOut(file, [item])], removes: wordsOfItem(placed)}],
			};
		},
	});
}
