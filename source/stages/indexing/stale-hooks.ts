import {staleEntries} from '../../checks/index-lines.ts';
import type {Draft} from '../../kb/draft.ts';
import {rewrite} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import type {Note} from '../../note/note.ts';
import {replaceRange} from '../../note/splice.ts';
import {accept, type Offer, topics} from '../../pass/proposal.ts';
import {claimsOn, hookOf} from './listing.ts';

/** Offers the note's own words in place of a hook that contradicts them. Code cannot know that the note is the right one. */
export function correctHooks(draft: Draft, index: Note): Offer[] {
	return staleEntries(draft, index).flatMap(({entry, note, rival}): Offer[] => {
		const from = index.text.indexOf(entry.hook, entry.link.to);
		const range = {from, to: from + entry.hook.length};
		if (
			from === -1 ||
			range.to > entry.to ||
			entry.otherLinks.length > 0 ||
			entry.hook.includes('|') ||
			index.isLockedAt(from)
		)
			return [];
		const hook = hookOf(rival.claim.text);
		return [
			{
				trust: 'optional',
				notes: [index, note],
				topic: topics.staleHook,
				summary: `correct the index line of ${note.stem}`,
				reason: 'The line contradicts its note, and the agent reads it at every start.',
				evidence: [quote(index, entry), quote(note, rival.claim)],
				choices: [
					accept('Correct', [rewrite(index, [replaceRange(range, hook)])], {
						removes: claimsOn(index, [entry]),
						sources: [hook],
					}),
				],
			},
		];
	});
}
