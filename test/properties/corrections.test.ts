// Each word of a note is made up and stands once, so the oracle can tell by letters alone which words changed.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import matter from 'gray-matter';
import {expect, test} from 'vitest';
import {loadKb} from '../../source/kb/load.ts';
import {planChosen} from '../../source/run/plan-corrections.ts';
import {applyPlan} from '../../source/store/apply.ts';
import {applyUndo, planUndo} from '../../source/store/undo.ts';
import {today, writeFolder} from '../support/folders.ts';
import {seeded} from './messy-kb.ts';

// Each `§` becomes a word.
const block = fc.constantFrom(
	'§ § § §. § § §.',
	'§ **§ §** § _§ §_ §\n§ `§ §` §.',
	'§ [§ §](https://example.com/x) café §.',
	'## § §\n\n§ § §.',
	'- § § §\n  - § §\n    - § § §\n- § §',
	'1. § § §\n2. § §\n   § §',
	'> § § §\n> § § §',
	'| § § | § § |\n|---|---|\n| § § | § § |\n| § § | `§ §` |',
	'```sh\n§ § §\n  § §\n```',
);

const encodings = {
	utf8: {write: text => Buffer.from(text), read: bytes => bytes.toString()},
	bom: {write: text => Buffer.from(`\ufeff${text}`), read: bytes => bytes.toString().slice(1)},
	utf16: {write: text => Buffer.from(`\ufeff${text}`, 'utf16le'), read: bytes => bytes.toString('utf16le').slice(1)},
	latin1: {write: text => Buffer.from(text, 'latin1'), read: bytes => bytes.toString('latin1')},
};

const example = fc.record({
	description: fc.constantFrom('§ § §', '"§ § §"', "'§ § §'"),
	blocks: fc.array(block, {minLength: 1, maxLength: 4}),
	lineEnd: fc.constantFrom('\n', '\r\n'),
	encoding: fc.constantFrom(...Object.keys(encodings)),
	action: fc.constantFrom('replace', 'retire', 'remove'),
	start: fc.nat(),
	length: fc.integer({min: 1, max: 3}),
});

const word = /w[a-z]{2}q/g;
const notify = () => undefined;

test('nothing outside a span changes, and undo restores every byte', async () => {
	let applied = 0;
	const property = fc.asyncProperty(
		example,
		async ({description, blocks, lineEnd, encoding, action, start, length}) => {
			let count = 0;
			const next = () => `w${String.fromCharCode(97 + Math.floor(count / 26), 97 + (count++ % 26))}q`;
			const text = `---\ndescription: ${description}\ntype: project\n---\n\n${blocks.join('\n\n')}\n`.replace(
				/§/g,
				next,
			);
			const words = [...text.matchAll(word)];
			const span = words.slice(start % words.length).slice(0, length);
			const [from, to] = [span[0].index, span.at(-1).index + 4];

			const root = writeFolder({});
			const file = path.join(root, 'a.md');
			const {write, read} = encodings[encoding];
			const original = write(text.replaceAll('\n', lineEnd));
			fs.writeFileSync(file, original);
			const edits = [{note: 'a.md', action, quote: text.slice(from, to), text: 'fresh: words'}];
			const correction = {fact: 'A fact.', basis: 'stated', evidence: [], edits, said: 'fresh words'};
			const {plan, remarks} = await planChosen(loadKb(root), [{correction, isTicked: true}]);
			const {runId} = await applyPlan(plan, {command: 'correct', today, notify});
			if (!runId) {
				// A span of one word never crosses markup, so it has no reason to be rejected.
				expect([span.length, remarks]).not.toEqual([1, remarks]);
				expect(fs.readFileSync(file)).toEqual(original);
				return;
			}

			applied++;
			const saved = read(fs.readFileSync(file));
			expect(saved.replaceAll(lineEnd, '')).not.toMatch(/[\r\n]/);
			const after = saved.replaceAll('\r', '');
			const kept = words.filter(each => action === 'retire' || !span.includes(each)).map(([each]) => each);
			expect(after.replace(/^Above: .*/gm, '').match(word)).toEqual(kept);
			const otherLines = [...text.slice(0, from).split('\n').slice(0, -1), ...text.slice(to).split('\n').slice(1)];
			expect(otherLines.filter(line => line !== '' && !after.split('\n').includes(line))).toEqual([]);
			expect(matter(after, {}).data.type).toBe('project');
			for (const mark of ['```', '**', '~~']) expect(after.split(mark).length % 2).toBe(1);

			await applyUndo(root, planUndo(root, {}), notify);
			expect(fs.readFileSync(file)).toEqual(original);
		},
	);
	await fc.assert(property, seeded(200));
	expect(applied).toBeGreaterThan(140);
});
