import fs from 'node:fs';
import {describe, expect, test} from 'vitest';
import {createCandidateFinder} from '../../source/compare/candidates.ts';
import {createComparer} from '../../source/compare/comparison.ts';
import {NeighbourIndex} from '../../source/compare/neighbours/neighbour-index.ts';
import {relate} from '../../source/compare/relate.ts';
import {loadKb} from '../../source/kb/load.ts';
import {dreamNote, writeFolder} from '../support/folders.ts';

const namesOf = pairs => pairs.map(({notes}) => notes.map(({stem}) => stem).join(' '));

describe('a list that reads only some pairs', () => {
	const rows = fs
		.readFileSync(new URL('../../fixtures/pairs/mixed.jsonl', import.meta.url), 'utf8')
		.trim()
		.split('\n');
	const notes = rows
		.map(row => JSON.parse(row))
		.flatMap(({type, a, b}) =>
			[a, b].map(({slug, body, description}) =>
				dreamNote(`${type}-${slug}`, body, {description: JSON.stringify(description)}),
			),
		);
	const loadPairs = () => loadKb(writeFolder(Object.assign({}, ...notes)), {});

	test('misses no conflict and no duplicate', async () => {
		const draft = loadPairs();
		const all = createCandidateFinder(draft, [])(() => true).map(({a, b, context}) => relate(a, b, context));
		const {conflicts, duplicates} = await createComparer()(draft);
		const lists = [
			[conflicts, all.filter(({disputes}) => disputes.length > 0)],
			[await duplicates(), all.filter(({relation}) => relation === 'duplicate')],
		];
		for (const [found, expected] of lists) {
			expect(expected.length).toBeGreaterThan(10);
			expect(namesOf(found).sort()).toEqual(namesOf(expected).sort());
		}
	});

	test('gives the most promising pairs one by one, in the order of the whole list', async () => {
		const {eachPair, pairs} = await createComparer()(loadPairs());
		const oneByOne = [];
		for await (const pair of eachPair(() => true)) oneByOne.push(pair);
		const all = await pairs();
		expect(oneByOne.length).toBeLessThan(all.length);
		expect(namesOf(oneByOne.slice(0, 30))).toEqual(namesOf(all.slice(0, 30)));
		expect(namesOf(oneByOne)).toEqual(namesOf(all.filter(pair => oneByOne.includes(pair))));
	});
});

test('the nearest notes come best first, by a cosine that is the same both ways', () => {
	const {notes} = loadKb(
		writeFolder({
			'1/a.md': 'Invoices leave the ledger nightly.',
			'2/a.md': 'The and of.',
			'3/a.md': 'Invoices are printed.',
			'4/a.md': 'Invoices leave the ledger nightly.',
			'5/a.md': 'Fonts are local.',
		}),
		{},
	);
	const index = new NeighbourIndex(notes);
	const [twin, other, ...rest] = index.nearest(0, 4);
	expect([twin.index, other.index, rest]).toEqual([3, 2, []]);
	expect(twin.similarity).toBeCloseTo(1);
	expect(index.similarity(2, 0)).toBeCloseTo(other.similarity);
	expect([index.nearest(1, 4), index.similarity(0, 4)]).toEqual([[], 0]);
});
