import {readList} from '../../note/fields.ts';
import type {Entry} from '../../note/frontmatter.ts';
import {commentsIn} from '../../note/frontmatter-comments.ts';
import type {Note} from '../../note/note.ts';
import {flattenScalars} from '../../note/yaml.ts';
import {lazy} from '../../support/memoize.ts';
import {oneLine} from '../../support/text.ts';
import {wordsOf} from './surface.ts';
import type {Transition, Violation} from './transition.ts';

/** Every frontmatter value is kept under its key, or named as removed, and so is every comment. */
export function checkFields({before, after, named}: Transition): Violation[] {
	const namedLines = lazy(() => new Set([...named].map(oneLine)));
	const keptLines = new Set(after.flatMap(note => entriesOf(note).map(entry => sourceOf(note, entry))));
	const keptValues = lazy(
		() => new Set(after.flatMap(entriesOf).flatMap(entry => [...valuesOf(entry), ...itemsOf(entry)])),
	);
	const keptComments = lazy(() => new Set(after.flatMap(commentsIn)));
	const isKept = (note: Note, entry: Entry): boolean =>
		keptLines.has(sourceOf(note, entry)) ||
		namedLines().has(sourceOf(note, entry)) ||
		[valuesOf(entry), itemsOf(entry)].some(values => values.every(value => keptValues().has(value)));

	return before
		.filter(({text}) => !named.has(text))
		.flatMap(note => {
			const entries = entriesOf(note).filter(entry => !isKept(note, entry));
			const comments = commentsIn(note).filter(
				comment => !keptComments().has(comment) && ![...namedLines()].some(line => line.includes(comment)),
			);
			return [...entries.map(entry => sourceOf(note, entry)), ...comments].map(
				(text): Violation => ({kind: 'lost', note: note.origin, text}),
			);
		});
}

function entriesOf(note: Note): readonly Entry[] {
	return note.frontmatter?.entries ?? [];
}

function sourceOf(note: Note, {from, to}: Entry): string {
	return oneLine(note.text.slice(from, to));
}

/** Each value with its key. Those of a one-line `metadata: {…}` count under their own keys. */
function valuesOf({key, value}: Pick<Entry, 'key' | 'value'>): string[] {
	if (key === 'metadata' && typeof value === 'object' && value !== null)
		return Object.entries(value).flatMap(([inner, nested]) => valuesOf({key: inner.toLowerCase(), value: nested}));
	return flattenScalars(value).map(leaf => withKey(key, leaf));
}

/** A list may be typed as one line with commas. */
function itemsOf({key, value}: Entry): string[] {
	if (typeof value !== 'string' || !/^(tags|aliases|sources|applies_to|paths)$/.test(key))
		return valuesOf({key, value});
	return readList(value, /[,;，、]|\s(?=#)/).map(item => withKey(key, item.replace(/^["']|["']$/g, '')));
}

/** A second value for a key stands under `<key>_merged`, and a name, title or description may become an alias. */
function withKey(key: string, value: string): string {
	const family = key.replace(/_merged$/, '').replace(/^(name|title|description)$/, 'aliases');
	return `${family.replace(/[^\p{L}\p{N}]/gu, '')}: ${wordsOf(oneLine(key === 'tags' ? value.replace(/^#/, '') : value))}`;
}
