import {entriesOf} from '../language/word-lists.ts';
import {unique} from '../support/collections.ts';
import type {Day} from '../support/days.ts';
import {oneLine} from '../support/text.ts';
import {readDay} from './dates.ts';
import {type Frontmatter, findEntry, findValue, keysOf} from './frontmatter.ts';
import {isUpdatedKey} from './keys.ts';
import {flattenScalars} from './yaml.ts';

/** A value that could not be read. Its note is never repaired, merged or pruned unattended. */
type UnreadableValue = {readonly at: number; readonly message: string};

export type Fields = {
	readonly name?: string;
	readonly title?: string;
	readonly description?: string;
	readonly type: string;
	readonly tags: readonly string[];
	readonly aliases: readonly string[];
	readonly sources: readonly string[];
	/** The files that a rule applies to. With none it applies everywhere. */
	readonly paths: readonly string[];
	readonly supersedes: readonly string[];
	readonly supersededBy: readonly string[];
	readonly created?: Day;
	readonly updated?: Day;
	readonly pinned: boolean;
	readonly confidence: number;
	readonly status?: string;
	readonly authority?: string;
	readonly recall?: string;
	readonly source?: string;
	readonly unreadable: readonly UnreadableValue[];
};

const trueWords = new Set(entriesOf('yes'));
const falseWords = new Set(entriesOf('no'));

export function readFields(frontmatter: Frontmatter | undefined): Fields {
	const unreadable: UnreadableValue[] = [];
	if (frontmatter?.problem)
		unreadable.push({
			at: frontmatter.problemAt ?? frontmatter.from,
			message: `The frontmatter is broken: ${frontmatter.problem}.`,
		});

	const text = (key: string): string | undefined => {
		const value = findValue(frontmatter, key);
		if (value === undefined) return undefined;
		return oneLine(typeof value === 'string' ? value : flattenScalars(value).join(', ')).normalize('NFC') || undefined;
	};
	const word = (key: string): string | undefined => text(key)?.toLowerCase();
	const list = (key: string, separator?: RegExp): readonly string[] => readList(findValue(frontmatter, key), separator);
	const parsed = <Value>(
		key: string,
		parse: (typed: string) => Value | undefined,
		expected: string,
	): Value | undefined => {
		const typed = text(key);
		const value = typed === undefined ? undefined : parse(typed);
		if (typed !== undefined && value === undefined) {
			unreadable.push({
				at: findEntry(frontmatter, key)?.from ?? 0,
				message: `"${key}: ${typed}" is ambiguous or unreadable. Write ${expected}.`,
			});
		}
		return value;
	};
	const day = (key: string): Day | undefined => parsed(key, readDay, 'it as YYYY-MM-DD');

	return {
		name: text('name'),
		title: text('title'),
		description: text('description'),
		type: word('type') ?? 'unknown',
		tags: list('tags', /[,;，、]|\s(?=#)/).map(tag => tag.replace(/^#/, '')),
		aliases: list('aliases'),
		sources: list('sources', /[,;]?\s+(?=https?:)|,(?=https?:)/),
		// A comma inside braces belongs to its glob.
		paths: list('paths', /,(?![^{]*})/),
		supersedes: list('supersedes'),
		supersededBy: [...list('superseded_by'), ...list('superseded-by')],
		created: day('created'),
		updated: keysOf(frontmatter)
			.filter(isUpdatedKey)
			.map(day)
			.filter(value => value !== undefined)
			.sort()
			.at(-1),
		pinned: parsed('pinned', readBoolean, 'true or false') ?? false,
		confidence: parsed('confidence', readConfidence, 'a number from 0 to 1') ?? 0.5,
		status: word('status'),
		authority: word('authority'),
		recall: word('recall'),
		source: word('source'),
		unreadable,
	};
}

/** Rules for different files are both true, whatever they say. */
export function haveSamePaths(a: Fields, b: Fields): boolean {
	return a.paths.length === b.paths.length && a.paths.every(path => b.paths.includes(path));
}

/** A YAML list, or one line of items with commas between them. */
export function readList(value: unknown, separator: RegExp = /[,;，、]/): readonly string[] {
	if (value === undefined) return [];
	const items =
		typeof value === 'string' ? value.replace(/^\[(?!\[)|(?<!\])\]$/g, '').split(separator) : flattenScalars(value);
	return unique(items.map(item => item.trim().normalize('NFC')).filter(Boolean));
}

function readBoolean(typed: string): boolean | undefined {
	const word = typed.toLowerCase();
	return trueWords.has(word) || (falseWords.has(word) ? false : undefined);
}

function readConfidence(typed: string): number | undefined {
	const [, number, percent] = /^(\d+(?:[.,]\d+)?|[.,]\d+)\s*(%?)$/.exec(typed) ?? [];
	const value = Number(number?.replace(',', '.')) / (percent ? 100 : 1);
	return value <= 1 ? value : undefined;
}
