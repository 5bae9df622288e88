import {expect, test} from 'vitest';
import {withoutLinkMarkup} from '../../source/note/links.ts';
import {noteOf} from '../support/notes.ts';

const linksOf = text => noteOf(text).links.map(({form, target}) => `${form} ${target}`);

test.each([
	['[a](b%20c)', 'markdown b c'],
	['[a](<b c.md> "title")', 'markdown b c.md'],
	['[a](b c.md#part)', 'markdown b c.md'],
	['[a](b\\(1\\).md?plain=1)', 'markdown b(1).md'],
	['[a](C#.md)', 'markdown C#.md'],
	['[![a](https://example.com/a.png)](b.md)', 'markdown b.md'],
	['> [one\n> two](b.md)', 'markdown b.md'],
	['[a]:\n  <b c.md> "title"', 'definition b c.md'],
	['[^1]: [[b]]', 'wiki b'],
	['[Next]: [[b]]', 'wiki b'],
	['| a |\n|---|\n| [[b\\|label]] |', 'wiki b'],
	["<div><A class=x HREF='b.md'>a</A></div>", 'html b.md'],
	['See **@~/b\\ c.md**.', 'import ~/b c.md'],
	['Read mem:a/b.', 'memory a/b'],
	['Read **b.md**.', 'mention b.md'],
])('%j is a link', (text, link) => {
	expect(linksOf(text)).toEqual([link]);
});

test.each([
	'\\[[a]]',
	'``a ` [[b]]``',
	'[`a.md`](https://example.com/a.md) <https://example.com/b.md> https://example.com/?file=c.md',
	'[a](mailto:me@example.com) [b](#part)',
	'`@a.md` <code>cat > a.md</code>',
	'$ cat a.md',
	'Run pandoc a.md -o b.md',
	'All of notes/*.md',
])('%j holds no link', text => {
	expect(linksOf(text)).toEqual([]);
});

test('no link of a very long paragraph is missed, and none in its code is found', () => {
	const names = Array.from({length: 3000}, (_, index) => `n${index}.md`);
	const text = names.map(name => `[label](${name}) \`x [[code]]\``).join(' ');
	expect(noteOf(text).links.map(({target}) => target)).toEqual(names);
});

test.each(['[', '![', '[a]', '[a](', '<?', '<a b="', '[[a', '``a`'])('a link is found after 200 KB of %j', piece => {
	expect(linksOf(`x ${piece.repeat(200_000 / piece.length)}\n\n[[b]]`)).toEqual(['wiki b']);
});

test('taking markup away leaves labels, parts and code', () => {
	expect(withoutLinkMarkup('[[a|b]] [[C# tips]] [![c](d.png)](e.md) `[[f]]`')).toBe('b C# tips c `[[f]]`');
});
