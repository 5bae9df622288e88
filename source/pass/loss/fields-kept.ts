import {coversTokens} from '../../compare/cover.ts';
import {tokenize} from '../../compare/tokenize.ts';
import {readList} from '../../note/fields.ts';
import type {Entry} from '../../note/frontmatter.ts';
import type {Note} from '../../note/note.ts';
import {leavesOf} from '../../note/yaml.ts';
import {lazy} from '../../support/memoize.ts';
import {oneLine} from '../../support/text.ts';
import type {Transition, Violation} from './transition.ts';

/** Every frontmatter value is kept, covered by a kept value, or named as removed. */
export function checkFields({before, after, named}: Transition): Violation[] {
	const keptLines = new Set(after.flatMap(note => entriesOf(note).map(entry => sourceOf(note, entry))));
	const keptValues = lazy(
		() =>
			new Set(
				after.flatMap(note => entriesOf(note).flatMap(({value}) => [...leavesOf(value), ...readList(value)].map(fold))),
			),
	);
	const descriptions = lazy(() => after.map(({fields}) => tokenize(fields.description ?? '')));
	const isKept = (value: string): boolean => keptValues().has(fold(value));

	return before.flatMap(note =>
		entriesOf(note).flatMap((entry): Violation[] => {
			const source = sourceOf(note, entry);
			if (keptLines.has(source) || named.has(source)) return [];
			const values = leavesOf(entry.value);
			if (values.every(value => isKept(value) || readList(value, /[,;，、]|\s(?=#)/).every(isKept))) return [];
			const isCovered =
				entry.key === 'description' && descriptions().some(tokens => coversTokens(tokens, tokenize(values.join(' '))));
			return isCovered ? [] : [{kind: 'lost', note: note.origin, text: source}];
		}),
	);
}

function entriesOf(note: Note): readonly Entry[] {
	return note.frontmatter?.entries ?? [];
}

function sourceOf(note: Note, {from, to}: Entry): string {
	return oneLine(note.text.slice(from, to));
}

function fold(value: string): string {
	return oneLine(value).normalize('NFC').replace(/^#/, '').toLowerCase();
}
