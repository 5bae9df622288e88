import {kinds} from '../../judge/kinds.ts';
import {pose} from '../../judge/make-question.ts';
import {hear, type JudgedContext, reasonOf, signed, type Unsigned} from '../../judge/offers.ts';
import type {Draft} from '../../kb/draft.ts';
import {quote} from '../../kb/finding.ts';
import type {Offer} from '../../pass/proposal.ts';
import type {Question} from '../../pass/question.ts';
import {uniqueBy} from '../../support/collections.ts';
import {digest} from '../../support/hash.ts';
import {shorten} from '../../support/text.ts';
import {wordsOfItem} from './capture.ts';
import {capturesIn} from './judged-items.ts';
import type {Placed} from './place-items.ts';
import {cutOut} from './settle-file.ts';
import {keepAsNote} from './stage.ts';

/** Drops the inbox items that a model finds are not durable, and keeps those that rules took for transient and it does not. */
export async function offerDrops(draft: Draft, {judge, today}: JudgedContext): Promise<Offer[]> {
	const captures = uniqueBy(capturesIn(draft, today), ({file, words}) => file.path + words.text);
	const verdicts = await hear(captures.map(questionOf), judge);
	return verdicts.flatMap(verdict => signed([verdict], verdict.value?.notices ? 'forgetting' : 'rewording', judge));
}

function questionOf(placed: Placed): Question<Unsigned | undefined> {
	const {file, item, words, kind} = placed;
	return pose(kinds.inbox, {
		subjects: [digest(words.text)],
		notes: [file],
		show: () => ({documents: {}, fields: {item: words.text.trim()}}),
		read({durable, reason}): Unsigned | undefined {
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
				choices: [{key: 'drop', label: 'Drop it', edits: [cutOut(file, [item])], removes: wordsOfItem(placed)}],
			};
		},
	});
}
