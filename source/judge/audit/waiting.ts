// What audits and agents in a chat have proposed. It is kept beside the answers, and waits for as long as it fits the notes.

import * as z from 'zod/mini';
import type {Correction, Quote} from '../../correction/correction.ts';
import {findNote, findNoteOrEntry} from '../../correction/locate.ts';
import {correctionSchema} from '../../correction/parse.ts';
import {isDeclined, remainderOf} from '../../correction/remainder.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Note} from '../../note/note.ts';
import type {CheckedAnswer, Judge, Kept} from '../../pass/question.ts';
import {Rejection} from '../../pass/rejection.ts';
import {unique, uniqueBy} from '../../support/collections.ts';
import {lazy, memoize} from '../../support/memoize.ts';

/** Duplicates go by their content, so that a group lapses when one is edited. `noteIds` find a correction's notes after a rename. */
const keptSchema = z.object({
	correction: z.optional(correctionSchema),
	noteIds: z.optional(z.record(z.string(), z.string())),
	duplicates: z.optional(z.array(z.string())),
});

const readKept = memoize(({value}: CheckedAnswer<unknown>) => keptSchema.safeParse(value).data);

const namesSchema = z.array(z.string());

export function correctionToKeep(draft: Draft, correction: Correction, judge: Judge): Kept {
	const names = unique([...correction.edits, ...correction.evidence].map(({note}) => note));
	return {
		correction,
		noteIds: Object.fromEntries(names.map(name => [name, judge.identify(draft, findNote(draft, name))])),
	};
}

export function duplicatesToKeep(draft: Draft, names: unknown, judge: Judge): {duplicates: string[]} {
	const notes = unique((namesSchema.safeParse(names).data ?? []).map(name => findNoteOrEntry(draft, name)));
	if (notes.length < 2 || notes.some(({role}) => role !== 'note'))
		throw new Rejection('a group of duplicates does not name two notes');
	return {duplicates: notes.map(note => judge.identify(draft, note))};
}

/** What is left to do of each correction. Of two that make the same edits, the later counts. */
export function waitingCorrections(draft: Draft, judge: Judge): Correction[] {
	const notes = lazy(() => notesById(draft, judge));
	const left = judge.kept.flatMap(kept => {
		const {correction, noteIds = {}} = readKept(kept) ?? {};
		if (!correction) return [];
		const renamed = <Given extends Quote>(quote: Given): Given => ({
			...quote,
			note: (draft.byOrigin(quote.note) ?? notes().get(noteIds[quote.note] ?? ''))?.origin ?? quote.note,
		});
		const [evidence, edits] = [correction.evidence.map(renamed), correction.edits.map(renamed)];
		return remainderOf(draft, {...correction, evidence, edits, author: kept.author}) ?? [];
	});
	return uniqueBy(left.toReversed(), ({edits, evidence}) =>
		JSON.stringify(edits.length > 0 ? edits : evidence),
	).reverse();
}

/** The notes that a waiting correction quotes. To merge or reword them would make it lapse unseen. */
export function notesInCorrections(draft: Draft, judge: Judge): Note[] {
	return waitingCorrections(draft, judge)
		.filter(
			correction => correction.edits.length > 0 && correction.basis === 'stated' && !isDeclined(draft, correction),
		)
		.flatMap(({edits, evidence}) => [...edits, ...evidence].map(({note}) => findNote(draft, note)))
		.filter(({role}) => role === 'note');
}

/** Every two notes of each group of duplicates. */
export function waitingDuplicates(draft: Draft, judge: Judge): CheckedAnswer<readonly [Note, Note]>[] {
	const known = lazy(() => notesById(draft, judge));
	return judge.kept.flatMap(kept => {
		const notes = unique(readKept(kept)?.duplicates?.flatMap(id => known().get(id) ?? []) ?? []);
		return notes.flatMap((a, place) => notes.slice(place + 1).map(b => ({...kept, value: [a, b] as const})));
	});
}

function notesById(draft: Draft, judge: Judge): Map<string, Note> {
	return new Map(draft.notes.map(note => [judge.identify(draft, note), note]));
}
