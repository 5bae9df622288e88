import {expect, test} from 'vitest';
import {languages} from '../../source/language/languages.ts';
import {entriesOf, exactPattern, wordPattern} from '../../source/language/word-lists.ts';
import {lists} from '../../source/language/words/en.ts';

test('every entry is a whole pattern, and none matches an empty text', () => {
	const entries = Object.keys(lists).flatMap(name => entriesOf(name));
	expect(entries.filter(entry => new RegExp(`^(?:${entry})$`, 'u').test(''))).toEqual([]);
});

test('a language that names its months names all twelve', () => {
	for (const language of languages) expect([0, 12]).toContain(entriesOf('monthStems', [language]).length);
});

test.each([
	['The bug is fixed.', true],
	['The name is prefixed.', false],
	['Das ist erledigt.', true],
	['Le travail est terminé.', true],
	['迁移已完成了', true],
])('"%s" holds a word for finished work: %s', (text, expected) => {
	expect(wordPattern('finished').test(text)).toBe(expected);
});

test('an exact pattern takes one entry, and nothing around it', () => {
	expect(exactPattern('environments').test('Staging')).toBe(true);
	expect(exactPattern('environments').test('staging area')).toBe(false);
});
