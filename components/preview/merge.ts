import {CoverIndex, exactForm} from '../../source/compare/cover.ts';
import {statementsOf} from '../../source/compare/statements.ts';
import type {Note} from '../../source/note/note.ts';
import {oneLine} from '../../source/support/text.ts';
import {fitTo, type Line, type Span, space, span} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';
import {masked} from './masked.ts';

const sourceTones = ['accent', 'model', 'caution', 'good'] as const;

/** A, B, … Z, AA: the same letter for a note wherever it is shown. */
export function letterOf(index: number): Span {
	const letter = String.fromCharCode(65 + (index % 26)).repeat(Math.floor(index / 26) + 1);
	return span(letter, sourceTones[index % sourceTones.length]);
}

/** The merged note, with the source of each sentence beside it, and the sentences that it says in other words. */
export function mergeLines(sources: readonly Note[], merged: Note, width: number): Line[] {
	const result = masked(merged);
	const formsOf = (note: Note): Set<string> => new Set(masked(note).claims.map(exactForm));
	const [held, kept] = [sources.map(formsOf), formsOf(result)];
	const gutterWidth = sources.length === 2 ? 2 : 3;
	const gutter = (letters: Line): Line => [...fitTo(letters, gutterWidth), span(' │ ', 'muted')];

	const sentences = result.claims.flatMap(claim => {
		const letters = held.flatMap((forms, index) => (forms.has(exactForm(claim)) ? letterOf(index) : []));
		const isHeading = claim.block.kind === 'heading';
		const lines = claim.block.kind === 'code' ? claim.text.split(/\r?\n/) : [oneLine(claim.text)];
		const lead = gutter(letters.length > 0 ? letters : [span('+', 'good')]);
		return lines.flatMap(text => wrap([span(text, isHeading ? 'strong' : 'plain')], width, lead));
	});

	const keepers = new CoverIndex(statementsOf(result));
	const folded = sources.flatMap((note, index) =>
		statementsOf(masked(note)).flatMap(statement => {
			if (kept.has(exactForm(statement.claim))) return [];
			const keeper = keepers.find(statement);
			return [
				...wrap([span(oneLine(statement.claim.text), 'bad')], width, gutter([letterOf(index)])),
				...(keeper
					? wrap([span(oneLine(keeper.claim.text), 'muted')], width, [
							space(gutterWidth + 3),
							span('said by: ', 'muted'),
						])
					: []),
			];
		}),
	);
	return [
		...sources.flatMap((note, index) =>
			wrap([span(note.origin), span(`  ${note.lastChanged}`, 'muted')], width, [letterOf(index), space(1)]),
		),
		[],
		[span('The merged note', 'strong')],
		...sentences,
		[],
		...(folded.length > 0
			? [[span('Folded away', 'strong')], ...folded]
			: [[span('Every sentence is kept word for word.', 'muted')]]),
	];
}
