import {compareRecency, hasOwnDate} from '../../compare/recency.ts';
import type {Note} from '../../note/note.ts';
import {plural} from '../../support/text.ts';

/** The proposed winner first, and why. */
type Ranking = {readonly notes: readonly [Note, Note]; readonly reason: string};

/** A pinned note cannot lose. After that comes a user's authority, then the note that replaces the other, then the newer, then the more confident. */
export function rankNotes(first: Note, second: Note, superseding?: Note): Ranking {
	const ranked = (margin: number, reason: string): Ranking => ({
		notes: margin >= 0 ? [first, second] : [second, first],
		reason,
	});

	const protection = Number(first.fields.pinned) - Number(second.fields.pinned);
	if (protection !== 0) return ranked(protection, 'A is pinned.');
	const authority = Number(first.fields.authority === 'user') - Number(second.fields.authority === 'user');
	if (authority !== 0) return ranked(authority, "A has the user's authority.");
	if (superseding) return ranked(superseding === first ? 1 : -1, 'A is the one that reports the change.');

	const recency = compareRecency(first, second);
	const confidence = first.fields.confidence - second.fields.confidence;
	if (recency !== 0) {
		const by = Math.abs(recency) >= 1 ? ` by ${plural(Math.abs(recency), 'day')}` : '';
		const doubt = hasOwnDate(first) && hasOwnDate(second) ? '' : ', but only by file time, which is weak evidence';
		return ranked(recency, `A is newer${by}${doubt}${recency * confidence < 0 ? '; B is more confident' : ''}.`);
	}
	return ranked(
		confidence,
		confidence === 0
			? 'Nothing tells which is right, so the evidence for A is weak.'
			: 'They are the same age, and A is more confident.',
	);
}
