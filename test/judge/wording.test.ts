import {expect, test} from 'vitest';
import {readRewrites, spliceRewrites} from '../../source/judge/checks/rewrites.ts';
import {defaultFormat} from '../../source/note/encoding.ts';
import {Note} from '../../source/note/note.ts';
import {applySplices} from '../../source/note/splice.ts';

/** The text after some rewrites, or the first problem with them. */
function reword(text, ...rewrites) {
	const note = new Note({path: 'a.md', origin: 'a.md', role: 'note', text, format: defaultFormat, mtime: 0});
	const problems = [];
	const reworded = readRewrites(note, rewrites, problem => problems.push(problem));
	return {text: applySplices(text, spliceRewrites(note, reworded).splices), problem: problems[0]};
}

const rewordOne = (old, text) => reword(`${old}\n`, {old: [old], new: text});

test.each([
	['As it happens, the cache in Redis expires after 300 seconds.', 'The cache in Redis expires after 300 seconds.'],
	['At this point, you must never force push to `main`.', 'You must never force push to `main`.'],
	['Ana is the person who reviews the changes by Bo.', 'Ana reviews the changes by Bo.'],
	['There are really more details in [[deploy-guide]].', 'More details are in [[deploy-guide]].'],
])('"%s" may become "%s"', (old, text) => {
	expect(rewordOne(old, text)).toEqual({text: `${text}\n`, problem: undefined});
});

test.each([
	['Ana really reviews the changes by Bo.', 'Reviews the changes by Bo.', 'drops "Ana"'],
	['Ana really reviews the changes by Bo.', 'Bo reviews the changes by Ana.', 'order'],
	['We really install the packages with pnpm.', 'We install the packages.', 'drops "pnpm"'],
	['We really run `npm ci` in the build.', 'We run `npm i` in the build.', 'drops "npm ci"'],
	['There are really more details in [[deploy-guide]].', 'There are more details.', 'drops "deploy-guide"'],
	['Really do not build it, and test it.', 'Build it, and do not test it.', 'moves "not"'],
	['You really must sign the release tags.', 'Sign the release tags.', 'drops or moves "must"'],
	['You really should sign the release tags.', 'You must sign the release tags.', '"should"'],
	['Really skip the build unless the tests pass.', 'Skip the build if the tests pass.', '"unless"'],
	['We really and truly sign the release tags.', 'We never sign the release tags.', 'says something else'],
	['We really do sign the release tags.', 'We only sign the release tags.', 'adds "only"'],
	['We really enable the cache for the tests.', 'We disable the cache for the tests.', 'says something else'],
	[
		'Really copy the data from the test server to the live server.',
		'Copy the data to the test server from the live server.',
		'says something else',
	],
	['The build reads the list, sorts the names, checks the dates and writes a report.', 'The build reads.', 'too much'],
	['We really and truly sign the release tags here.', 'We sign the release tags, trust strangers.', 'adds'],
	['We really and truly sign the release tags.', '# We sign the release tags', 'not one line'],
	['We really and truly do sign the release tags.', 'We sign the release tags <!-- x -->', 'not one line'],
	['We really and truly sign the release tags.', 'We sign the release tags (locked).', 'would lock'],
	['The client really calls the manager.', 'The manager calls the client.', 'order'],
	['Really run the tests before the build.', 'Run the tests in the build.', '"before"'],
	['We really sign the tags in production.', 'We sign the tags.', 'drops "production"'],
	['We really sign the release tags.', 'We sign the\u001b[2J tags.', 'not one line'],
	['We sign the release tags.', 'We do sign the release tags.', 'no shorter'],
	['Wir prüfen wirklich die Rechnungen und die Belege.', 'Wir prüfen wirklich die Rechnungen.', 'drops "Belege"'],
])('"%s" may not become "%s"', (old, text, problem) => {
	expect(rewordOne(old, text)).toEqual({text: `${old}\n`, problem: expect.stringContaining(problem)});
});

test('sentences are joined in the place of the first, and their label and neighbours stay', () => {
	const text = '**Why:** The build is slow. Keep this.\n\nThe build is slow on Windows.\n';
	const rewrite = {
		old: ['The build is slow on Windows.', 'The build is slow.'],
		new: 'The build is slow, also on Windows.',
	};
	expect(reword(text, rewrite).text).toBe('**Why:** The build is slow, also on Windows. Keep this.\n');
});

test.each([
	['headings', '## Staging\n\nThe cache is small.\n\n## Production\n\nThe cache is warm.\n'],
	['steps', '1. The cache is small.\n2. The cache is warm.\n'],
])('sentences are not joined across %s', (_case, text) => {
	const rewrite = {old: ['The cache is small.', 'The cache is warm.'], new: 'The cache is small and warm.'};
	expect(reword(text, rewrite)).toEqual({text, problem: expect.stringContaining('cannot leave')});
});

test('a quote must be a whole sentence, in one place', () => {
	const sentence = 'We really sign the tags.';
	expect(reword(`${sentence}\n`, {old: ['really sign the tags'], new: 'sign the tags'}).problem).toContain(
		'whole sentence',
	);
	expect(reword(`${sentence}\n\n${sentence}\n`, {old: [sentence], new: 'We sign the tags.'}).problem).toContain(
		'more than one',
	);
});

test('a quote may be a whole list item of several sentences', () => {
	const rewrite = {old: ['- We sign the tags. We sign the builds.'], new: 'We sign the tags and builds.'};
	expect(reword('- We sign the tags.\n  We sign the builds.\n- Keep this.\n', rewrite).text).toBe(
		'- We sign the tags and builds.\n- Keep this.\n',
	);
});

test('a sentence with a secret keeps its words', () => {
	const text = 'The password is really this one, password: hunter2x9 for now.\n';
	const shown = 'The password is really this one, password: [REDACTED] for now.';
	expect(reword(text, {old: [shown], new: 'Now password: [REDACTED]'})).toEqual({
		text,
		problem: expect.stringContaining('secret'),
	});
});

test('a bad rewrite does not cost a good one', () => {
	const rewrites = [
		{old: ['We really sign the tags.'], new: 'We sign the tags.'},
		{old: ['We really ship on Friday.'], new: 'We ship.'},
	];
	expect(reword('We really sign the tags. We really ship on Friday.\n', ...rewrites).text).toBe(
		'We sign the tags. We really ship on Friday.\n',
	);
});
