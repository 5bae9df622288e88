import fc from 'fast-check';
import matter from 'gray-matter';
import {expect, test} from 'vitest';
import {statementsOf} from '../../source/compare/statements.ts';
import {measureIndex} from '../../source/kb/index-budget.ts';
import {indexEntries} from '../../source/kb/index-entries.ts';
import {decode, encode} from '../../source/note/encoding.ts';
import {parseInline, readInline} from '../../source/note/inline.ts';
import {applySplices} from '../../source/note/splice.ts';
import {yamlString} from '../../source/note/yaml.ts';
import {takeTicked} from '../../source/pass/answers.ts';
import {maskSecrets} from '../../source/secrets/secrets.ts';
import {itemsOf} from '../../source/stages/inbox/items.ts';
import {writeFolder} from '../support/folders.ts';
import {noteOf} from '../support/notes.ts';
import {plannerFor} from '../support/run-pass.ts';
import {seeded} from './messy-kb.ts';

const piece = fc.constantFrom(
	...[
		'---\n',
		'\n',
		'\n\n',
		'\r\n',
		'\r',
		'\t',
		'  ',
		': ',
		' #',
		'"',
		"'",
		'`',
		'```',
		'[[',
		']]',
		'[',
		'](',
		')',
		'|',
		'|---|',
		'- ',
		'1. ',
		'> ',
		'# ',
		'===',
		'**Why:** ',
	],
	...[
		'<!--',
		'-->',
		'(locked)',
		'metadata:',
		'description',
		'name',
		'tags',
		'type',
		'&a',
		'*a',
		'{',
		'a',
		'b.md',
		'Word. ',
		'not ',
		'42',
		'\\',
		'%',
		'../',
		'测试。',
		'😀',
		'é',
	],
);
const markdown = fc
	.tuple(fc.constantFrom('', '---\n', '---\ntype: tech\n---\n'), fc.array(piece, {maxLength: 40}))
	.map(([head, pieces]) => head + pieces.join(''));

test('any bytes are either refused or given back exactly by an empty edit', () => {
	const saved = fc
		.tuple(markdown, fc.constantFrom('utf8', 'utf16le', 'latin1'), fc.constantFrom('', '\ufeff'))
		.map(([text, encoding, bom]) => Buffer.from(bom + text, encoding));
	fc.assert(
		fc.property(
			fc.oneof(
				saved,
				fc.uint8Array().map(bytes => Buffer.from(bytes)),
			),
			bytes => {
				try {
					const {text, format} = decode(bytes);
					return encode({format, text: applySplices(text, [])}).equals(bytes);
				} catch (error) {
					return /binary|not valid/.test(error.message);
				}
			},
		),
		seeded(2000),
	);
});

test('every reader gives ordered ranges inside any text', () => {
	fc.assert(
		fc.property(markdown, text => {
			const note = noteOf(text);
			for (const ranges of [
				note.frontmatter?.entries ?? [],
				note.claims,
				note.links,
				note.locked,
				indexEntries(note),
				itemsOf(note),
			]) {
				const edges = [0, ...ranges.flatMap(({from, to}) => [from, to]), text.length];
				expect(edges).toEqual(edges.toSorted((a, b) => a - b));
			}
			expect(statementsOf(note)).toHaveLength(note.claims.length);
			expect(measureIndex(note).characters).toBeLessThanOrEqual(text.length);
			expect(maskSecrets(text).split('\n')).toHaveLength(text.split('\n').length);
		}),
		seeded(2000),
	);
});

test('any text stays text in YAML', () => {
	fc.assert(
		fc.property(
			fc.oneof(markdown, fc.string({unit: 'grapheme'})),
			text => matter(`---\nkey: ${yamlString(text)}\n---\n`, {}).data.key === text,
		),
		seeded(2000),
	);
});

test('a value in double quotes is read as the parser reads it', () => {
	const quoted = fc.string({unit: fc.constantFrom(...'a #:"\\\t\u0001\u0085\u00a0😀'), maxLength: 5});
	fc.assert(
		fc.property(quoted, typed => {
			const text = `---\nkey: "${typed}"\n---\n`;
			const [{value, fault}] = noteOf(text).frontmatter.entries;
			if (!fault) expect(value).toBe(matter(text, {}).data.key);
		}),
		seeded(2000),
	);
});

test('a pass over any notes, index and inbox settles, and plans no file outside the KB', async () => {
	await fc.assert(
		fc.asyncProperty(
			fc.array(markdown, {minLength: 4, maxLength: 4}),
			fc.constantFrom('dream', 'claude'),
			async ([a, b, index, inbox], layout) => {
				const files = {
					'memory/a.md': a,
					'memory/b.md': b,
					'memory/c.md': a,
					'MEMORY.md': index,
					'raw/inbox/x.md': inbox,
				};
				const {after} = await plannerFor(writeFolder(files), {layout}).plan({decide: takeTicked});
				expect(
					[...after.files.keys()].filter(path => !/^(memory\/[^/]+|MEMORY[^/]*|raw\/inbox\/x)\.md$/.test(path)),
				).toEqual([]);
			},
		),
		seeded(200),
	);
});

test('markup is what the parser finds, also in text that is not given to it', () => {
	const markup = [
		'`a`',
		'` ',
		'[[a]]',
		'[[a|b]]',
		'[a]',
		'[a](b.md)',
		'[](#b)',
		'(c)',
		'[',
		']',
		'!',
		'<',
		':',
		'\nb',
		'b. ',
	];
	const prose = fc.array(fc.oneof(piece, ...Array(3).fill(fc.constantFrom(...markup))), {maxLength: 8});
	const rangeOf = range => range && [range.from, range.to];
	const plain = span => [span.kind, ...[span, span.label, span.destination, span.title].map(rangeOf)];
	fc.assert(
		fc.property(prose, pieces => {
			const text = `x ${pieces.join('')}`;
			const range = {from: 2, to: text.length};
			expect(readInline(text, range).map(plain)).toEqual(parseInline(text, range).map(plain));
		}),
		seeded(5000),
	);
});

test('a list in brackets is read as the parser reads it', () => {
	const items = fc.array(fc.constantFrom('a', 'B-1', '_', '7', 'null', 'True', 'no', ', ', ',', ' ', '-', ': ', 'é'));
	fc.assert(
		fc.property(items, typed => {
			const text = `---\nkey: [${typed.join('')}]\n---\n`;
			const [{value, fault}] = noteOf(text).frontmatter.entries;
			if (!fault) expect(value).toEqual(matter(text, {}).data.key);
		}),
		seeded(2000),
	);
});
