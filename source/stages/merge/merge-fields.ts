import {blockText} from '../../note/blocks.ts';
import {wordingOf} from '../../note/coverage.ts';
import {readList} from '../../note/fields.ts';
import {type Entry, findEntry, findValue} from '../../note/frontmatter.ts';
import {commentsIn} from '../../note/frontmatter-comments.ts';
import {isUpdatedKey} from '../../note/keys.ts';
import type {Note} from '../../note/note.ts';
import type {YamlFields} from '../../note/set-fields.ts';
import {insertAt, type Splice} from '../../note/splice.ts';
import {flattenScalars, yamlList, yamlString} from '../../note/yaml.ts';
import {isPlainObject, unique, uniqueBy} from '../../support/collections.ts';

const ownRuleKeys = new Set(['name', 'type', 'created', 'confidence', 'pinned', 'node_type']);

/** These tell where a file came from, so two values are no sign of two subjects. */
const originKeys = new Set(['source', 'originsessionid', 'permalink']);

const listKeys = new Set(['tags', 'sources', 'applies_to', 'supersedes', 'related', 'paths']);
const titleKeys = new Set(['title', 'description', 'aliases']);

/** Titles made from file names are a convenience, and thousands of copies must not each leave one. */
const maxDerivedTitles = 20;

/** Whether a key describes a file rather than a fact, or has a rule of its own, so that the absorbed note's value may go. */
export function isSuperseded(key: string): boolean {
	return ownRuleKeys.has(key) || isUpdatedKey(key);
}

/** A key for which each note has a single value of its own, such as `customer` or `environment`. */
export function findRivalKey(a: Note, b: Note): string | undefined {
	const isTelling = (key: string): boolean =>
		!isSuperseded(key) && key !== 'recall' && [listKeys, titleKeys, originKeys].every(keys => !keys.has(key));
	return a.frontmatter?.entries.find(({key, value}) => {
		const theirs = findValue(b.frontmatter, key);
		return isTelling(key) && typeof value === 'string' && typeof theirs === 'string' && value !== theirs;
	})?.key;
}

/** Gives the merged note the comments of the other's frontmatter. */
export function carryComments(merged: Note, other: Note): Splice[] {
	const missing = commentsIn(other).filter(comment => !commentsIn(merged).includes(comment));
	const lines = missing.map(comment => `${comment}\n`).join('');
	if (lines === '') return [];
	return [merged.frontmatter ? insertAt(merged.frontmatter.to, lines) : insertAt(0, `---\n${lines}---\n\n`)];
}

/** The fields that `base` needs in order to hold all that `other` held. */
export function mergeFields(base: Note, other: Note): YamlFields {
	const fields: Record<string, string> = {...mergeTitles(base, other)};
	for (const entry of other.frontmatter?.entries ?? []) {
		if (!isSuperseded(entry.key) && !titleKeys.has(entry.key)) Object.assign(fields, mergeEntry(base, other, entry));
	}

	const [mine, theirs] = [base.fields, other.fields];
	if (theirs.created && (!mine.created || theirs.created < mine.created)) fields.created = theirs.created;
	if (theirs.confidence > mine.confidence) fields.confidence = String(theirs.confidence);
	if (mine.type === 'unknown' && theirs.type !== 'unknown') fields.type = yamlString(theirs.type);
	return fields;
}

/** The other note's title and description live on as aliases, so a search or a link for them finds the successor. */
function mergeTitles(base: Note, other: Note): YamlFields {
	const [mine, theirs] = [base.fields.description, other.fields.description];
	const takesTheirs = theirs !== undefined && mine === undefined;
	const heading = other.titleHeading && blockText(other.text, other.titleHeading);
	const {name} = other.fields;
	const isDerived = !other.fields.title && !heading;

	const known = base.fields.aliases;
	const candidates = [
		...other.fields.aliases,
		...(isDerived && known.length >= maxDerivedTitles ? [] : [other.title]),
		...(heading ? [heading] : []),
		...(name?.includes(' ') ? [name] : []),
		...(theirs === undefined || wordingOf(mine ?? theirs) === wordingOf(theirs) ? [] : [theirs]),
	];
	const ownTitles = [base.title, base.titleHeading && blockText(base.text, base.titleHeading)];
	const isOwnTitle = (title: string): boolean =>
		ownTitles.includes(title) && (title === heading || title === base.fields.title || (isDerived && title !== theirs));
	const added = uniqueBy(
		candidates.filter(title => !isOwnTitle(title)),
		wordingOf,
	);
	const aliases = [...known, ...added.filter(title => !known.map(wordingOf).includes(wordingOf(title)))];
	return {
		...(takesTheirs && {description: yamlString(theirs)}),
		...(aliases.length > known.length && {aliases: yamlList(aliases)}),
	};
}

function mergeEntry(base: Note, other: Note, entry: Entry): YamlFields {
	const key = other.text.slice(entry.from, entry.valueRange.from - 1).trim();
	const [mine, theirs] = [findValue(base.frontmatter, entry.key), entry.value];
	if (theirs === undefined || (entry.key === 'source' && theirs === 'dream')) return {};
	if (!findEntry(base.frontmatter, entry.key) && entry.key !== 'source') return {[key]: toYaml(other, entry)};

	const itemsOf = (value: unknown): readonly string[] =>
		entry.key === 'tags' ? readList(value, /[,;，、]|\s(?=#)/) : flattenScalars(value);
	if (itemsOf(theirs).every(item => itemsOf(mine).includes(item))) return {};
	const isFlat = (value: unknown): boolean =>
		!isPlainObject(value) && !(Array.isArray(value) && value.some(isPlainObject));
	if (isFlat(mine) && isFlat(theirs) && (listKeys.has(entry.key) || Array.isArray(mine) || Array.isArray(theirs))) {
		return {[key]: yamlList(unique([...itemsOf(mine), ...itemsOf(theirs)]))};
	}
	if (entry.key === 'recall' && other.fields.recall === 'always')
		return {recall: 'always', ...setAside(base, 'recall', mine)};
	return setAside(base, entry.key, theirs);
}

/** Two values for a key that holds one. The second is kept beside it, under `<key>_merged`. */
export function setAside(base: Note, key: string, value: unknown): YamlFields {
	const name = `${key.replace(/[^\p{L}\p{N}_-]/gu, '_')}_merged`;
	const earlier: unknown = findValue(base.frontmatter, name) ?? [];
	const all = uniqueBy([earlier, value].flat(), item => JSON.stringify(item));
	return {[name]: all.every(item => typeof item === 'string') ? yamlList(all) : JSON.stringify(all)};
}

function toYaml(note: Note, {valueRange, value, fault}: Entry): string {
	const typed = note.text.slice(valueRange.from, valueRange.to).trim();
	if (!fault && !/\n|^[-*&|>]/.test(typed)) return typed;
	return typeof value === 'string' ? yamlString(value) : JSON.stringify(value);
}
