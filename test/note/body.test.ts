import {expect, test} from 'vitest';
import {slugify} from '../../source/note/names.ts';
import {noteOf} from '../support/notes.ts';

const claimsOf = text => noteOf(text).claims.map(claim => claim.text);
const targetsOf = text => noteOf(text).links.map(({target}) => target);
const lockedIn = text => noteOf(text).locked.map(({from, to}) => text.slice(from, to));

test('claims are sentences, list items, table rows and code blocks', () => {
	expect(
		claimsOf('# Title\n\nOne, e.g. `a. b`. Two!\n\n- Three\n\n| k | v |\n|---|---|\n| a | 1 |\n\n```\nx. y\n```\n'),
	).toEqual(['Title', 'One, e.g. `a. b`.', 'Two!', 'Three', '| k | v |', '| a | 1 |', '```\nx. y\n```']);
});

test('sentences end at CJK stops and before labels, but not in versions or ordinals', () => {
	expect(claimsOf('第一句。第二句。')).toHaveLength(2);
	expect(claimsOf('Use v1.2.3 now\n**Why:** it is fixed')).toEqual(['Use v1.2.3 now', '**Why:** it is fixed']);
	expect(claimsOf('Am 3. März beginnt es.')).toHaveLength(1);
});

test('a sentence goes on where a lower-case word follows a closing bracket', () => {
	expect(claimsOf('It gets none (b, c, etc.) until v5. (Ask first.) Then wait.')).toEqual([
		'It gets none (b, c, etc.) until v5.',
		'(Ask first.)',
		'Then wait.',
	]);
});

test('a note keeps its title under the notice that it is superseded', () => {
	expect(noteOf('Superseded on 2026-05-01.\n\n# Build agents\n\nBig disks.\n').title).toBe('Build agents');
});

test('a claim knows its line', () => {
	const note = noteOf('---\na: b\n---\n\nOne.\nTwo.\n');
	expect(note.claims.map(({from}) => note.lineAt(from))).toEqual([5, 6]);
});

test('every form of link is found', () => {
	const text =
		'---\nrelated: "[[front]]"\nsupersedes: old\n---\n[[a]] [[b|label]] [[c#part]] ![[d]] [e](sub\\e.md) [f](my%20f.md#x) g.md `h.md`\n\n[i]: i.md\n';
	expect(targetsOf(text)).toEqual(['front', 'old', 'a', 'b', 'c', 'd', 'sub/e.md', 'my f.md', 'g.md', 'h.md', 'i.md']);
});

test('code, addresses and attachments hold no links', () => {
	expect(
		targetsOf('`[[a]]` ![[b.png]] [c](https://example.com/c.md)\n\n```sh\nif [[ -f .env ]]; then cat d.md; fi\n```\n'),
	).toEqual([]);
});

test.each(['(locked)', '[locked]', '<!-- locked -->', '(immutable)'])(
	'a heading marked %s locks its section with its subsections',
	mark => {
		expect(lockedIn(`Open.\n\n## Rules ${mark}\n\nA.\n\n### More\n\nB.\n\n## Other\n\nC.\n`)).toEqual([
			`## Rules ${mark}\n\nA.\n\n### More\n\nB.\n`,
		]);
	},
);

test('a comment under a heading locks that section, and a mark in code locks nothing', () => {
	expect(lockedIn('## A\n<!-- locked -->\n\nText.\n\n## B\n')).toEqual(['## A\n<!-- locked -->\n\nText.\n']);
	expect(lockedIn('Write `(locked)` after a heading.')).toEqual([]);
});

test('slugs of any script are neither empty nor equal, and never leave their folder', () => {
	expect([slugify('我喜欢健身'), slugify('我喜欢普洱茶')]).toEqual(['我喜欢健身', '我喜欢普洱茶']);
	expect(slugify('../../etc/passwd')).toBe('etc-passwd');
	expect(slugify('?!')).toBe('note');
});
