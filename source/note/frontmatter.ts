import {isPlainObject, unique} from '../support/collections.ts';
import {oneLine} from '../support/text.ts';
import {isKnownKey} from './keys.ts';
import {nextLineStart, type Range} from './splice.ts';
import {parseYaml} from './yaml.ts';

/** One `key: value`, at the top level or directly under `metadata:`. Its range is its whole lines. */
export type Entry = Range & {
	/** In lower case. */
	readonly key: string;
	readonly indent: string;
	/** From after the colon to the end of the value, without a trailing comment. */
	readonly valueRange: Range;
	/** A plain scalar stays text, exactly as typed. */
	readonly value: unknown;
	/** `rejected`: parsers fail on it. `truncated`: they silently stop at ` #`. Either way `value` is the whole text. */
	readonly fault?: 'rejected' | 'truncated';
};

/** Its range is the lines between the two fences. */
export type Frontmatter = Range & {
	readonly bodyFrom: number;
	readonly entries: readonly Entry[];
	/** The `metadata:` line, when entries are nested under one. */
	readonly metadataLine?: Range;
	/** Why parts of it cannot be read with confidence. */
	readonly problem?: string;
	/** Where the line with the problem starts, if one line has it. */
	readonly problemAt?: number;
};

export const maxFrontmatterCharacters = 64 * 1024;

const openingFence = /^(?:[ \t\r]*\n){0,20}---(\w*)[ \t\r]*\n/;
const keyPattern = /^([ \t]*)("[^"\n]*"|'[^'\n]*'|[^\s#"'[{-][^:\n]*):(?=\s|$)/;
const keyWithoutSpace = /^([ \t]*)([A-Za-z_]+):(?!\/)/;
/** One line in double quotes, with no escape and nothing that a parser refuses. */
const simplyQuoted = /^ +"[^"\\\p{C}]*"$/u;
/** A list in brackets of words that a parser takes for nothing but text. */
const simpleList = /^ +\[(?:(?!(?:true|false|null)\b)[a-z][\w-]*(?:, (?=[a-z])|(?=\])))+\]$/i;
const proseKeys = new Set(['name', 'title', 'description']);

/** Reads each entry by itself, so that one bad line loses no other field. */
export function readFrontmatter(text: string): Frontmatter | undefined {
	const opening = openingFence.exec(text);
	if (!opening) return undefined;
	const from = opening[0].length;
	const closingFence = /^(?:---|\.\.\.)[ \t\r]*$/gm;
	closingFence.lastIndex = from;
	const to = closingFence.exec(text)?.index;
	if (to === undefined) {
		const looksLikeFields = keyPattern.test(text.slice(from, nextLineStart(text, from)));
		return looksLikeFields ? {from, to: from, bodyFrom: 0, entries: [], problem: 'it has no closing ---'} : undefined;
	}

	const bodyFrom = nextLineStart(text, to);
	const unread = (problem: string): Frontmatter => ({from, to, bodyFrom, entries: [], problem});
	if (!['', 'yaml', 'yml'].includes(opening[1] ?? '')) return unread(`it is ${opening[1]}, not YAML`);
	if (to - from > maxFrontmatterCharacters) return unread('it is over 64 KiB');

	const strays: string[] = [];
	const topLevel = findEntries(text, {from, to}, strays);
	// Two horizontal rules with prose between them.
	if (topLevel.length === 0 && strays.length > 0) return undefined;

	const metadata = topLevel.find(({key, valueRange}) => key === 'metadata' && startsOnNextLine(text, valueRange));
	const metadataLine = metadata && {from: metadata.from, to: nextLineStart(text, metadata.from)};
	if (metadata && metadataLine) {
		const nested = findEntries(text, {from: metadataLine.to, to: metadata.to}, strays);
		topLevel.splice(topLevel.indexOf(metadata), 1, ...nested);
	}
	const entries = topLevel.map(entry => readValue(text, entry));
	const problem = strays.length > 0 ? `the line "${strays[0]}" is not "key: value"` : findRepeatedKey(entries);
	return {from, to, bodyFrom, entries, metadataLine, ...(findIndentedKey(text, entries) ?? {problem})};
}

/** The entry for a key. The top level wins over `metadata:`. */
export function findEntry(frontmatter: Frontmatter | undefined, key: string): Entry | undefined {
	let nested: Entry | undefined;
	for (const entry of frontmatter?.entries ?? []) {
		if (entry.key !== key) continue;
		if (entry.indent === '') return entry;
		nested ??= entry;
	}
	return nested;
}

/** A key's value, looking inside a one-line `metadata: {…}` too. */
export function findValue(frontmatter: Frontmatter | undefined, key: string): unknown {
	const entry = findEntry(frontmatter, key);
	if (entry) return entry.value;
	const metadata = findEntry(frontmatter, 'metadata')?.value;
	return isPlainObject(metadata)
		? Object.entries(metadata).find(([name]) => name.toLowerCase() === key)?.[1]
		: undefined;
}

/** Every key that `findValue` can give a value for. */
export function keysOf(frontmatter: Frontmatter | undefined): string[] {
	const metadata = findEntry(frontmatter, 'metadata')?.value;
	const inline = isPlainObject(metadata) ? Object.keys(metadata).map(key => key.toLowerCase()) : [];
	return unique([...(frontmatter?.entries.map(({key}) => key) ?? []), ...inline]);
}

type UnparsedEntry = Omit<Entry, 'value' | 'fault'>;

function findEntries(text: string, range: Range, strays: string[]): UnparsedEntry[] {
	const entries: UnparsedEntry[] = [];
	for (let from = range.from, to = from; from < range.to; from = to) {
		to = nextLineStart(text, from);
		const line = text.slice(from, to).trimEnd();
		if (/^\s*(#|$)/.test(line)) continue;
		const head = keyPattern.exec(line) ?? keyWithoutSpace.exec(line);
		const indent = head?.[1] ?? '';
		const last = entries.at(-1);
		const valueTo = from + line.length;
		if (head && (!last || indent.length <= last.indent.length)) {
			const valueRange = {from: from + head[0].length, to: valueTo};
			entries.push({key: readKey(head[2] ?? ''), indent, from, to, valueRange});
		} else if (last && /^[\s\]}-]/.test(line)) {
			entries[entries.length - 1] = {...last, to, valueRange: {from: last.valueRange.from, to: valueTo}};
		} else {
			strays.push(line.slice(0, 60));
		}
	}
	return entries;
}

function readKey(typed: string): string {
	return typed
		.replace(/^["']|["']$/g, '')
		.trim()
		.toLowerCase();
}

function readValue(text: string, entry: UnparsedEntry): Entry {
	const raw = text.slice(entry.valueRange.from, entry.valueRange.to);
	const typed = raw.trim();
	if (typed === '') return entryOf(entry, undefined);
	if (!/^\s/.test(raw)) return entryOf(entry, typed, 'rejected');
	if (simplyQuoted.test(raw)) return entryOf(entry, typed.slice(1, -1));
	if (simpleList.test(raw)) return entryOf(entry, typed.slice(1, -1).split(', '));

	const isPlain = !/^["'[{|>&*!@`%]|^[-?](\s|$)/.test(typed) && !startsOnNextLine(text, entry.valueRange);
	if (isPlain) return readPlainScalar(entry, raw);
	try {
		const [value, ...others] = Object.values(parseYaml(`${entry.indent}key:${raw}\n`));
		// This parser takes a line that is indented with a tab for a key of its own, where others fail.
		return entryOf(entry, value ?? undefined, others.length > 0 ? 'rejected' : undefined);
	} catch {
		return entryOf(entry, oneLine(/^(["']).*\1$/s.test(typed) ? typed.slice(1, -1) : typed), 'rejected');
	}
}

/** The parser would turn `007` into 7 and `2026-13-01` into next January, and stop at `#12`. */
function readPlainScalar(entry: UnparsedEntry, raw: string): Entry {
	const keepsHashes = proseKeys.has(entry.key) || entry.key === 'tags';
	const comment = raw.search(keepsHashes ? /\s#(\s|$)/ : /\s#/);
	const kept = comment === -1 ? raw : raw.slice(0, comment).trimEnd();
	const typed = kept.includes('\n') ? oneLine(kept) : kept.trim();
	const fault = /:(\s|$)/.test(typed) ? 'rejected' : /\s#/.test(kept) ? 'truncated' : undefined;
	const valueRange = {from: entry.valueRange.from, to: entry.valueRange.from + kept.length};
	return entryOf(entry, /^(null|~|)$/.test(typed) ? undefined : typed, fault, valueRange);
}

function entryOf(entry: UnparsedEntry, value: unknown, fault?: Entry['fault'], valueRange = entry.valueRange): Entry {
	return {key: entry.key, indent: entry.indent, from: entry.from, to: entry.to, valueRange, value, fault};
}

function startsOnNextLine(text: string, value: Range): boolean {
	return /^[ \t\r]*(?:# .*\r?)?\n/.test(text.slice(value.from, value.to));
}

/** A field that slipped under the value above it. Quoting that value would bury the field, which may be a pin. */
function findIndentedKey(text: string, entries: readonly Entry[]): {problem: string; problemAt: number} | undefined {
	for (const {key, from, to, fault} of entries) {
		if (nextLineStart(text, from) >= to) continue;
		const lines = text.slice(from, to);
		const isPlain = /^[^:\n]*:[ \t]*[^\s"'[{|>#&!]/.test(lines);
		if (!fault && !isPlain) continue;
		for (const {1: indented = '', index} of lines.matchAll(/(?<=\n)[ \t]+(\w[\w -]{0,30}):/g)) {
			if (isKnownKey(indented)) return {problem: `"${indented}" is indented under "${key}"`, problemAt: from + index};
		}
	}
	return undefined;
}

function findRepeatedKey(entries: readonly Entry[]): string | undefined {
	const seen = new Set<string>();
	for (const {indent, key} of entries) {
		if (seen.has(indent + key)) return `"${key}" is set twice`;
		seen.add(indent + key);
	}
	return undefined;
}
