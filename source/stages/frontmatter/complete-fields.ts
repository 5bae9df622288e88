import type {Draft} from '../../kb/draft.ts';
import type {FileNamer} from '../../kb/new-notes.ts';
import {findEntry} from '../../note/frontmatter.ts';
import {slugify} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import type {YamlFields} from '../../note/set-fields.ts';
import {replaceRange, type Splice} from '../../note/splice.ts';
import {yamlList, yamlString} from '../../note/yaml.ts';
import {isPlainObject} from '../../support/collections.ts';
import {dayOf} from '../../support/days.ts';
import {foldName} from '../../support/file-names.ts';
import {openingOf, tagsFor} from '../shared/describe.ts';

const knownType = /^(user|feedback|project|reference|tech|unknown)[-_](?=.)/i;

/** Moves what is under `metadata:` to the top level. A key that is there already, with another value, gets a new name. */
export function flatten({text, frontmatter}: Note): Splice[] {
	const entries = frontmatter?.entries ?? [];
	const freeKey = (key: string, value: unknown): string | undefined => {
		const rival = entries.find(entry => entry.indent === '' && entry.key === key.toLowerCase());
		return rival ? (JSON.stringify(rival.value) === JSON.stringify(value) ? undefined : `${key}_merged`) : key;
	};
	const inline = entries.find(({key, value}) => key === 'metadata' && isPlainObject(value));
	if (inline && isPlainObject(inline.value)) {
		const lines = Object.entries(inline.value).flatMap(([key, value]) => {
			const name = freeKey(key, value);
			return name
				? `${yamlString(name)}: ${typeof value === 'string' ? yamlString(value) : JSON.stringify(value).replace(/^"(.{10})T00:00:00.000Z"$/, '$1')}\n`
				: [];
		});
		return [replaceRange(inline, lines.join(''))];
	}
	if (!frontmatter?.metadataLine) return [];

	const comment = /#.*\n/.exec(text.slice(frontmatter.metadataLine.from, frontmatter.metadataLine.to))?.[0] ?? '';
	const nested = entries
		.filter(({indent}) => indent !== '')
		.map(entry => {
			const key = text.slice(entry.from, entry.valueRange.from - 1).trim();
			const name = freeKey(key, entry.value);
			const rest = text.slice(entry.valueRange.from - 1, entry.to).replaceAll(`\n${entry.indent}`, '\n');
			return replaceRange(entry, name === undefined ? '' : name + rest);
		});
	return [replaceRange(frontmatter.metadataLine, comment), ...nested];
}

function typeOf({fields, stem}: Note): string {
	return fields.type === 'unknown' ? (knownType.exec(stem)?.[1]?.toLowerCase() ?? 'unknown') : fields.type;
}

/** `<type>-<slug>`: the stem itself if it has that form already. */
export function properStem(note: Note, namer: FileNamer): string {
	const type = typeOf(note);
	const isProper = note.stem.startsWith(`${slugify(type)}-`) && !/[\s_\p{Lu}]/u.test(note.stem);
	return isProper ? note.stem : namer.stemFor(type, note.stem.replace(knownType, ''), note);
}

/** The fields that a managed note lacks. Filling them never makes a note older or younger. */
export function missingFields(draft: Draft, note: Note, newStem: string | undefined): YamlFields {
	const {name, title, description, unreadable} = note.fields;
	const stem = newStem ?? name ?? note.stem;
	const lacks = (key: string): boolean => findEntry(note.frontmatter, key)?.value === undefined;
	const isTitle = name?.includes(' ') && foldName(name) !== foldName(note.stem);
	const fields: Record<string, string> = {};
	if (name !== stem.normalize('NFC')) fields.name = yamlString(stem);
	if (fields.name && name && isTitle && !title) fields.title = yamlString(name);
	if (!description) fields.description = yamlString(openingOf(note));
	if (lacks('type')) fields.type = typeOf(note);
	if (lacks('tags')) fields.tags = yamlList(tagsFor(draft, note));
	if (unreadable.length > 0) return fields;
	if (lacks('created')) fields.created = [note.lastChanged, dayOf(note.mtime)].sort()[0] ?? note.lastChanged;
	if (lacks('updated')) fields.updated = note.lastChanged;
	return fields;
}
