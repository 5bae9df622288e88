import fc from 'fast-check';
import {expect, test} from 'vitest';
import {markChangedWords} from '../../components/preview/word-diff.ts';
import {fitTo, span, widthOf} from '../../components/text/line.ts';
import {wrap} from '../../components/text/wrap.ts';

const textOf = line => line.map(({text}) => text).join('');

const pieces = fc.constantFrom(
	'word',
	' ',
	'   ',
	'我喜欢',
	'。',
	'🎉',
	'👩‍💻',
	'é',
	'e\u0301',
	'x'.repeat(50),
	'\t',
	'\x1b[2J',
	'\n',
);
const lines = fc.array(fc.array(pieces).map(parts => span(parts.join(''))));

test('wrapping never exceeds the width, and loses nothing but spaces', () => {
	fc.assert(
		fc.property(lines, fc.integer({min: 6, max: 60}), (line, width) => {
			const rows = wrap(line, width, [span('  ')]);
			for (const row of rows) expect(widthOf(row)).toBeLessThanOrEqual(width);
			expect(rows.map(textOf).join('').replaceAll(' ', '')).toBe(textOf(line).replaceAll(' ', ''));
		}),
		{seed: 1},
	);
});

test('fitting gives exactly the width, and no control character', () => {
	fc.assert(
		fc.property(lines, fc.integer({min: 0, max: 60}), (line, width) => {
			expect(widthOf(fitTo(line, width))).toBe(width);
			expect(textOf(fitTo(line, width))).not.toMatch(/\p{Cc}/u);
		}),
		{seed: 1},
	);
});

test('only the changed words of lines that are alike are marked', () => {
	const {removed, added} = markChangedWords(
		['We deploy to ECS daily'],
		['Something else entirely', 'We deploy to Google Cloud daily'],
	);
	const marked = line => line.filter(({tone}) => tone.endsWith('Words')).map(({text}) => text);
	expect(removed.map(marked)).toEqual([[expect.stringContaining('ECS')]]);
	expect(added.map(marked)).toEqual([[], [expect.stringContaining('Google Cloud')]]);
});
