import fc from 'fast-check';
import {expect, test} from 'vitest';
import {PlainWords} from '../../source/language/plain-words.ts';
import {seeded} from '../properties/messy-kb.ts';

function read(text, cache = new PlainWords(String)) {
	const words = [];
	return {words, rest: text.slice(cache.readFrom(text, 0, words))};
}

test.each([
	['Jobs retry twice.', ['Jobs', 'retry', 'twice'], '.'],
	['A Az a az', ['A', 'Az', 'a', 'az'], ''],
	['first, second', ['first'], ', second'],
	['see notes.md', ['see'], ' notes.md'],
	['we do not use GitHub', ['we', 'do', 'not', 'use'], ' GitHub'],
	["it can't", ['it'], " can't"],
	['a café', ['a'], ' café'],
	['for internationalisation', ['for'], ' internationalisation'],
])('%j has the plain words %j', (text, words, rest) => {
	expect(read(text)).toEqual({words, rest});
});

test('no word is taken for another, however many have shared its slot', () => {
	const cache = new PlainWords(String);
	const word = fc.stringMatching(/^[A-Za-z][a-z]{0,9}$/);
	fc.assert(
		fc.property(fc.array(word, {minLength: 100, maxLength: 200}), words => {
			expect(read(words.join(' '), cache).words).toEqual(words);
		}),
		seeded(200),
	);
});
