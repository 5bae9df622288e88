import fs from 'node:fs';
import path from 'node:path';
import {expect, test, vi} from 'vitest';
import {AnswerCache} from '../../source/judge/answer-cache.ts';
import {answersFile} from '../../source/judge/files.ts';
import {Cache} from '../../source/support/cache.ts';
import {memoize} from '../../source/support/memoize.ts';
import {cached, cachedIfEmpty, ResultCache, remember} from '../../source/support/result-cache.ts';
import {kbCacheFolder} from '../../source/support/user-folders.ts';
import {readFolder, scratchFolder} from '../support/folders.ts';
import {noteOf} from '../support/notes.ts';

/** One run over some words, each a new object. */
function run(root, read, ...words) {
	const cache = new ResultCache(root, {keyOf: ({word}) => word, isPrivate: () => false});
	const subjects = words.map(word => ({word}));
	cache.admit(subjects);
	const results = subjects.map(read);
	cache.close();
	return results;
}

test('a result is computed once, for as long as each run has its subject', () => {
	const [root, measure] = [scratchFolder(), vi.fn(({word}) => word.length)];
	const lengthOf = cached('lengths', measure);
	expect(run(root, lengthOf, 'a', 'bb')).toEqual([1, 2]);
	expect(run(root, lengthOf, 'bb', 'ccc')).toEqual([2, 3]);
	run(root, lengthOf, 'a');
	expect(measure.mock.calls.map(([{word}]) => word)).toEqual(['a', 'bb', 'ccc', 'a']);
});

test('a search is repeated only where it found something', () => {
	const [root, search] = [
		scratchFolder(),
		vi.fn(({word}) => ({none: undefined, empty: [], some: [new Date(0)]})[word]),
	];
	const find = cachedIfEmpty('finds', search);
	run(root, find, 'none', 'empty', 'some');
	expect(run(root, find, 'none', 'empty', 'some')).toEqual([undefined, [], [new Date(0)]]);
	expect(search).toHaveBeenCalledTimes(4);
});

test('a result about two subjects goes with either, and holds no text if either is private', () => {
	const [root, join] = [scratchFolder(), vi.fn(() => 'joined')];
	const runOver = (words, secret) => {
		const cache = new ResultCache(root, {keyOf: ({word}) => word, isPrivate: ({word}) => word === secret});
		const subjects = words.map(word => ({word}));
		cache.admit(subjects);
		if (subjects.length === 2) remember('joins', subjects, '', join);
		cache.close();
		return Object.values(readFolder(kbCacheFolder(root))).some(text => text.includes('joined'));
	};
	expect([runOver(['a', 'b']), runOver(['a', 'b']), join.mock.calls.length]).toEqual([true, true, 1]);
	for (const word of ['a', 'b']) {
		expect([runOver(['a', 'b']), runOver([word])]).toEqual([true, false]);
		expect([runOver(['a', 'b']), runOver(['a', 'b'], word)]).toEqual([true, false]);
	}
});

test('a note keeps each memoized value, even none, and its copy starts afresh', () => {
	const measure = vi.fn(({text}) => (text === 'Short.' ? undefined : text.length));
	const [lengthOf, textOf] = [memoize(measure), memoize(({text}) => text)];
	const note = noteOf('Short.');
	const copy = note.with({text: 'Not so short.'});
	expect([note, copy, note, copy].map(lengthOf)).toEqual([undefined, 13, undefined, 13]);
	expect([textOf(note), measure.mock.calls.length]).toEqual(['Short.', 2]);
});

test('what another build has cached is not read', () => {
	const root = scratchFolder();
	const other = new Cache(root, 'results/a', 'another build');
	other.set('a', [['lengths', 99]]);
	other.save();
	expect(
		run(
			root,
			cached('lengths', ({word}) => word.length),
			'a',
		),
	).toEqual([1]);
});

test('the results of a KB go after a month without a change', () => {
	const [idle, recent] = [scratchFolder(), scratchFolder()];
	const lengthOf = cached('lengths', ({word}) => word.length);
	for (const root of [idle, recent]) run(root, lengthOf, 'a');
	const then = new Date(Date.now() - 31 * 86_400_000);
	fs.utimesSync(path.join(kbCacheFolder(idle), 'results'), then, then);
	run(scratchFolder(), lengthOf, 'a');
	expect([idle, recent].map(root => fs.existsSync(kbCacheFolder(root)))).toEqual([false, true]);
});

test("a judge's oldest answers make room, and what waits for the owner stays", () => {
	const root = scratchFolder();
	const answer = (question, isSubmitted) => ({version: 1, question, author: 'a', isSubmitted, reply: 'x '.repeat(500)});
	const lines = [
		{version: 1, content: 'now', inherits: 'made-1'},
		{version: 1, kept: {duplicates: ['made-1', 'other']}, author: 'a', isSubmitted: false},
		answer('submitted', true),
		...Array.from({length: 17_000}, (_, place) => answer(`q${place}`, false)),
		{version: 1, surveyed: 'note', author: 'a'},
	];
	fs.mkdirSync(path.dirname(answersFile(root)), {recursive: true});
	fs.writeFileSync(answersFile(root), lines.map(line => JSON.stringify(line)).join('\n'));

	for (const cache of [new AnswerCache(root), new AnswerCache(root)]) {
		expect(['submitted', 'q0', 'q16999'].map(question => cache.answers.has(question))).toEqual([true, false, true]);
		expect([cache.kept.length, cache.inheritedIds.get('now'), cache.surveyed.size]).toEqual([1, 'made-1', 0]);
	}
	expect(fs.statSync(answersFile(root)).size).toBeLessThan(9 * 1024 * 1024);
});
