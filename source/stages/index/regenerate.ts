import type {Draft} from '../../kb/draft.ts';
import {setText} from '../../kb/edits.ts';
import {fitsBudget, indexBudget} from '../../kb/index-budget.ts';
import type {Note} from '../../note/note.ts';
import {accept, type Offer} from '../../pass/proposal.ts';
import {plural} from '../../support/text.ts';
import {listedNotes} from './listed-notes.ts';
import {entryLine, entrySources} from './listing.ts';
import {indexAt, indexTitle, placeEntries} from './place-entries.ts';
import {regroup} from './sections.ts';

/**
 * Brings an index to one line a note, grouped by type. It moves only the lines that are out of place, so the owner's
 * prose, headings, order, titles and hooks stay.
 */
export function regenerate(draft: Draft, path: string, notes: readonly Note[]): Offer[] {
	const existing = draft.files.get(path);
	const index = indexAt(draft, path);
	const missing = notes.filter(note => !listedNotes(draft).has(note));
	const lines = missing.map(note => ({note, text: entryLine(path, note)}));
	const whole = lines.length <= indexBudget.lines ? regroup(draft, index, lines) : undefined;
	// In an index that the agent cannot load whole, another order would cut off other lines.
	const isRegrouped = whole !== undefined && fitsBudget(whole.index);
	const {moved, removes} = isRegrouped ? whole : {moved: [], removes: []};
	const {main, overflow} = isRegrouped ? {main: whole.index} : placeEntries(draft, index, lines);

	const changed = [...(main.text === index.text ? [] : [main]), ...(overflow ? [overflow.index] : [])];
	if (changed.length === 0) return [];
	const choice = accept(
		'Regenerate',
		changed.map(file => setText(draft, file.path, file.text, 'index')),
		{
			removes,
			sources: [
				indexTitle,
				overflow?.pointer ?? '',
				...[...moved.map(({note}) => note), ...missing].flatMap(entrySources),
			],
		},
	);
	return [
		{
			trust: 'safe',
			notes: existing ? [existing] : [],
			topic: path,
			summary: `${existing ? 'regenerate' : 'create'} ${path}${missing.length > 0 ? `, adding ${plural(missing.length, 'note')}` : ''}`,
			reason: 'The index lists each note once, under its type.',
			choices: [choice],
			notices: overflow && [
				`${path} is as long as an agent loads, so ${overflow.index.path} takes ${plural(overflow.count, 'new entry', 'new entries')}.`,
			],
		},
	];
}
