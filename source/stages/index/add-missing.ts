import type {Draft} from '../../kb/draft.ts';
import {create, editedFiles, rewrite} from '../../kb/edits.ts';
import {fitsBudget} from '../../kb/index-budget.ts';
import {indexEntries} from '../../kb/index-entries.ts';
import {lowestTrust} from '../../kb/layouts.ts';
import {isReminder} from '../../kb/roles.ts';
import {blockText} from '../../note/blocks.ts';
import type {Note} from '../../note/note.ts';
import {appendParagraph, rangeAt, type Splice} from '../../note/splice.ts';
import {accept, type Offer} from '../../pass/proposal.ts';
import {groupBy} from '../../support/collections.ts';
import {plural} from '../../support/text.ts';
import {listedNotes} from './listed-notes.ts';
import {entryLine, entrySources, linesAt, namesType} from './listing.ts';

const otherHeading = 'Other';

/** Adds the notes that a hand-kept index lacks, and leaves every line of it as it is. */
export function addMissing(draft: Draft, path: string, notes: readonly Note[]): Offer[] {
	const index = draft.files.get(path);
	const missing = notes.filter(note => !listedNotes(draft).has(note));
	if (missing.length === 0 || (!index && !draft.kb.layout.createsIndex)) return [];

	const edit = index
		? rewrite(index, additions(index, missing))
		: create(path, missing.map(note => entryLine(path, note)).join(''), 'index');
	const result = editedFiles(draft, [edit], 0).get(path);
	const fits = result !== undefined && fitsBudget(result);
	const inEntries = new Set(
		draft.indexes.flatMap(file => indexEntries(file).map(({link}) => draft.resolver.noteAt(link, file.path))),
	);
	const owned = notes.filter(note => !isReminder(note));
	// An index that leaves most notes out does so on purpose.
	const isMeantToBeWhole = !index || owned.filter(note => inEntries.has(note)).length > owned.length / 2;

	const doubt = fits
		? isMeantToBeWhole
			? ''
			: ' This index leaves most notes out, perhaps on purpose.'
		: ' The index would be longer than the agent loads.';
	return [
		{
			trust: lowestTrust(draft.kb.layout.trust.addToIndex, doubt === '' ? 'safe' : 'optional'),
			notes: index ? [index, ...missing] : missing,
			topic: 'missing',
			summary: `add ${plural(missing.length, 'note')} to ${path}`,
			reason: `The agent finds notes through the index, and ${missing.length === 1 ? 'this one is' : 'these are'} not in it.${doubt}`,
			choices: [accept('Add', [edit], {sources: [otherHeading, ...missing.flatMap(entrySources)]})],
		},
	];
}

/** Under the heading for the note's type if there is one, else at the end of the only list, else under "Other". */
function additions(index: Note, missing: readonly Note[]): Splice[] {
	const items = indexEntries(index)
		.flatMap(({from}) => rangeAt(index.blocks, from) ?? [])
		.filter(({kind, from}) => kind === 'item' && !index.isLockedAt(from));
	const hasSections = new Set(items.map(({headings}) => headings.at(-1))).size > 1;
	const leftovers = hasSections
		? items.findLast(({headings}) => headings.some(heading => blockText(index.text, heading) === otherHeading))
		: items.at(-1);
	const placeOf = ({fields}: Note): number | undefined =>
		(items.findLast(({headings}) => namesType(index, headings.at(-1), fields.type)) ?? leftovers)?.group.to;

	return [...groupBy(missing, placeOf)]
		.sort(([a], [b]) => Number(a === undefined) - Number(b === undefined))
		.map(([place, notes]) => {
			const lines = notes.map(note => entryLine(index.path, note)).join('');
			return place === undefined
				? appendParagraph(index.text, `${hasSections ? `## ${otherHeading}\n\n` : ''}${lines.trimEnd()}`)
				: linesAt(index, place, lines);
		});
}
