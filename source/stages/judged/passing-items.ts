import {kinds} from '../../judge/kinds.ts';
import {pose} from '../../judge/pose.ts';
import type {Draft} from '../../kb/draft.ts';
import {rewrite} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import {replaceRange} from '../../note/splice.ts';
import type {Offer} from '../../pass/proposal.ts';
import type {Question} from '../../pass/question.ts';
import {uniqueBy} from '../../support/collections.ts';
import {digest} from '../../support/hash.ts';
import {shorten} from '../../support/text.ts';
import {type Capture, capturesIn, claimsOf} from './captures.ts';
import {hear, type JudgedContext, reasonOf, signed, type Unsigned} from './context.ts';

/** Drops the inbox items that a model finds are not durable. One that is left goes on to become a note. */
export async function offerDrops(draft: Draft, {judge, today}: JudgedContext): Promise<Offer[]> {
	const captures = uniqueBy(capturesIn(draft, today), ({file, words}) => file.path + words.text);
	return signed(await hear(captures.map(questionOf), judge), 'forgetting', judge);
}

function questionOf(capture: Capture): Question<Unsigned | undefined> {
	const {file, item, words} = capture;
	return pose(kinds.inbox, {
		subjects: [digest(words.text)],
		notes: [file],
		show: () => ({documents: {}, fields: {item: words.text.trim()}}),
		read({durable, reason}): Unsigned | undefined {
			if (durable) return undefined;
			const evidence = quote(file, item);
			const edits = [rewrite(file, [replaceRange(item, '')])];
			return {
				notes: [file],
				topic: `drop ${digest(words.text)}`,
				summary: `drop "${shorten(evidence.text, 60)}"`,
				reason: reasonOf(reason),
				evidence: [evidence],
				notices: [`Dropped from ${file.path} as passing, on a model's word: "${shorten(evidence.text, 200)}"`],
				choices: [{key: 'drop', label: 'Drop it', edits, removes: claimsOf(capture)}],
			};
		},
	});
}
