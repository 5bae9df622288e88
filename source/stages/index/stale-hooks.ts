import {staleEntries} from '../../checks/index-lines.ts';
import {choiceFor} from '../../correction/check.ts';
import {replacementOf} from '../../correction/passages.ts';
import type {Draft} from '../../kb/draft.ts';
import {rewrite} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import {type IndexEntry, indexEntries} from '../../kb/index-entries.ts';
import {isEditable} from '../../kb/protection.ts';
import type {Claim} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {type Range, replaceRange} from '../../note/splice.ts';
import {accept, type Choice, type Offer} from '../../pass/proposal.ts';
import type {Day} from '../../support/days.ts';
import {claimsOn, generatedHook, hookOf} from './listing.ts';

/** Asks which is right where a hook and its note contradict each other. Code cannot know: the index is often the newer. */
export function correctHooks(draft: Draft, index: Note, today: Day): Offer[] {
	return staleEntries(draft, index).flatMap(({entry, note, rival}): Offer[] => {
		const range = hookRange(index, entry);
		if (!range || note.hasConflictMarkers) return [];
		const text = hookOf(rival.claim.text);
		const choice = choiceFor(draft, {evidence: [], edits: [replacementOf(index, range, text)], sources: [text]}, today);
		if (!choice) return [];
		return [
			{
				trust: 'optional',
				notes: [index, note],
				topic: 'stale hook',
				meta: {rule: false},
				summary: `correct the index line of ${note.stem}`,
				reason: 'The line and its note disagree, and either may be the newer. The agent reads the line at every start.',
				evidence: [quote(index, entry), quote(note, rival.claim)],
				choices: [{...choice, label: 'Correct the line'}, ...correctNote(draft, note, rival.claim, entry.hook, today)],
			},
		];
	});
}

/** A hook that only repeated a description follows it when this run changes that. A hook in the owner's words stays. */
export function refreshHooks(draft: Draft, loaded: Draft, index: Note): Offer[] {
	const outdated = indexEntries(index).flatMap(entry => {
		const note = draft.resolver.noteAt(entry.link, index.path);
		const old = note && loaded.files.get(note.origin);
		if (!old?.fields.description || !note || old.fields.description === note.fields.description) return [];
		const hook = generatedHook(note);
		const range = entry.hook === generatedHook(old) && entry.hook !== hook && hookRange(index, entry);
		return range ? [{entry, splice: replaceRange(range, hook)}] : [];
	});
	if (outdated.length === 0) return [];
	const splices = outdated.map(({splice}) => splice);
	const removes = claimsOn(
		index,
		outdated.map(({entry}) => entry),
	);
	return [
		{
			trust: 'safe',
			notes: [index],
			topic: 'hooks',
			summary: `update hooks in ${index.path}`,
			reason: 'They repeat descriptions that have changed.',
			choices: [accept('Update', [rewrite(index, splices)], {removes, sources: splices.map(({text}) => text)})],
		},
	];
}

/** Where a hook stands, if it can be replaced by itself. */
function hookRange(index: Note, {hook, link, otherLinks, to}: IndexEntry): Range | undefined {
	const from = index.text.indexOf(hook, link.to);
	const isAlone = otherLinks.length === 0 && !hook.includes('|');
	return from !== -1 && from + hook.length <= to && isAlone && !index.isLockedAt(from)
		? {from, to: from + hook.length}
		: undefined;
}

/** Puts the hook in place of the description or sentence that contradicts it. */
function correctNote(draft: Draft, note: Note, claim: Claim, hook: string, today: Day): Choice[] {
	if (!['paragraph', 'item'].includes(claim.block.kind) || !isEditable(note, draft)) return [];
	const needsStop = claim.from >= note.bodyFrom && claim.text.endsWith('.') && !/[.!?。]$/.test(hook);
	const edits = [replacementOf(note, claim, needsStop ? `${hook}.` : hook)];
	const choice = choiceFor(draft, {evidence: [], edits, sources: [hook]}, today);
	return choice ? [{...choice, kind: 'note', label: 'Correct the note instead'}] : [];
}
