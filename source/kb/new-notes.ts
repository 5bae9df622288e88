import {readDay} from '../note/dates.ts';
import {isUpdatedKey} from '../note/keys.ts';
import {slugify, withoutTypePrefix} from '../note/names.ts';
import type {Note} from '../note/note.ts';
import {writeFrontmatter, type YamlFields} from '../note/set-fields.ts';
import {yamlList, yamlString} from '../note/yaml.ts';
import {groupBy, maxBy} from '../support/collections.ts';
import {addDays, type Day, dayOf} from '../support/days.ts';
import {foldName} from '../support/file-names.ts';
import {memoize} from '../support/memoize.ts';
import type {Draft} from './draft.ts';
import {roleOf} from './roles.ts';

type NewNote = {
	readonly stem: string;
	readonly description: string;
	readonly type: string;
	readonly tags: readonly string[];
	readonly created: Day;
	readonly updated: Day;
	readonly body: string;
	readonly extra?: YamlFields;
};

/** Hands out file names that clash with no file, no name that a link could mean, and no name it gave before. */
export class FileNamer {
	readonly #draft: Draft;
	readonly #given = new Set<string>();
	readonly #lastNumber = new Map<string, number>();

	constructor(draft: Draft) {
		this.#draft = draft;
	}

	/** A stem for a note about `words`, in the style of its neighbours. `renamed` may keep a name that it has. */
	stemFor(type: string, words: string, renamed?: Note): string {
		const {separator, prefixesType} = conventionsOf(this.#draft);
		const slug = withoutTypePrefix(slugify(words), slugify(type));
		const wanted = (prefixesType ? `${slugify(type)}-${slug}` : slug).replaceAll('-', separator);
		for (let number = this.#lastNumber.get(wanted) ?? 1; ; number++) {
			const stem = number === 1 ? wanted : `${wanted}${separator}${number}`;
			if (!this.#isFree(stem, renamed)) continue;
			this.#given.add(foldName(stem));
			this.#lastNumber.set(wanted, number);
			return stem;
		}
	}

	#isFree(stem: string, renamed: Note | undefined): boolean {
		const isReserved =
			roleOf(`${stem}.md`, '') !== 'note' ||
			/^(memory|readme|agents|claude|dream|con|prn|aux|nul|com\d|lpt\d)$/.test(stem);
		// History tells files apart by their path at load, so a path that this run vacated is not used again.
		const wasVacated = removedNamesOf(this.#draft).has(foldName(stem));
		return (
			!isReserved && !wasVacated && !this.#given.has(foldName(stem)) && !this.#draft.resolver.isNameTaken(stem, renamed)
		);
	}
}

/** The text of a new note, with the fields that its neighbours have and nested as theirs are. */
export function writeNote(draft: Draft, note: NewNote): string {
	const {nested, has} = conventionsOf(draft);
	const fields = {
		name: yamlString(note.stem),
		description: yamlString(note.description),
		type: yamlString(note.type),
		...(has('tags') && {tags: yamlList(note.tags)}),
		...dateFieldsFor(draft, note),
		...note.extra,
	};
	return `${writeFrontmatter(fields, {nested})}\n${note.body.trim()}\n`;
}

/** The dates of a new note, under every key by which nearly all of its neighbours are dated. */
export function dateFieldsFor(draft: Draft, {created, updated}: Pick<NewNote, 'created' | 'updated'>): YamlFields {
	const usual = usualDatesOf(draft);
	const needsUpdated = draft.kb.layout.isManaged || !usual.some(({key}) => isUpdatedKey(key));
	return {
		...(conventionsOf(draft).has('created') && {created}),
		...(needsUpdated && {updated}),
		...Object.fromEntries(usual.map(({key, time}) => [key, `${/creat/i.test(key) ? created : updated}${time}`])),
	};
}

/** The share of notes that must have a date field for a new note to get it. */
const minDatedShare = 0.75;

/** A day after the note was written, such as an expiry, is not the note's own date. */
const usualDatesOf = memoize(({noteFiles: notes}: Draft): {key: string; time: string}[] => {
	const sample = notes.filter(note => note.frontmatter).slice(0, sampleSize);
	const dates = sample.flatMap(({frontmatter, text, mtime}) =>
		(frontmatter?.entries ?? []).flatMap(({from, valueRange, value}) => {
			const day = typeof value === 'string' ? readDay(value) : undefined;
			if (!day || !/^[\d:.+TZ -]+$/.test(String(value)) || day > addDays(dayOf(mtime), 1)) return [];
			return {key: text.slice(from, valueRange.from - 1).trim(), time: /T\d/.test(String(value)) ? 'T12:00:00Z' : ''};
		}),
	);
	return [...groupBy(dates, ({key}) => key).values()].flatMap(all =>
		all.length >= sample.length * minDatedShare ? all.slice(0, 1) : [],
	);
});

/** Conventions are read from this many notes. */
const sampleSize = 500;

type FieldConventions = {
	readonly separator: string;
	readonly prefixesType: boolean;
	readonly nested: boolean;
	readonly has: (key: string) => boolean;
};

const conventionsOf = memoize(({kb, noteFiles: notes}: Draft): FieldConventions => {
	if (kb.layout.isManaged) return {separator: '-', prefixesType: true, nested: false, has: () => true};
	const sample = notes.slice(0, sampleSize);
	const isUsual = (fits: (note: Note) => boolean): boolean => sample.filter(fits).length > sample.length / 2;
	const separators = groupBy(sample, ({stem}) => (stem.includes('_') ? '_' : '-'));
	return {
		separator: maxBy(separators, ([, users]) => users.length)?.[0] ?? '-',
		prefixesType: isUsual(({stem, fields}) => withoutTypePrefix(stem, fields.type) !== stem),
		nested: isUsual(note => note.frontmatter?.metadataLine !== undefined),
		has: key => isUsual(note => note.frontmatter?.entries.some(entry => entry.key === key) ?? false),
	};
});

const removedNamesOf = memoize((draft: Draft): Set<string> => {
	const moved = draft.notes.filter(note => note.origin !== note.path).map(note => note.origin);
	return new Set([...draft.removed.keys(), ...moved].map(path => foldName(path.slice(path.lastIndexOf('/') + 1, -3))));
});
