import fs from 'node:fs';
import path from 'node:path';
import {expect, it, vi} from 'vitest';
import {cosine} from '../../source/compare/neighbours/by-meaning.ts';
import {createMeaning} from '../../source/meaning/meaning.ts';
import {kbCacheFolder} from '../../source/support/user-folders.ts';
import {scratchFolder} from '../support/folders.ts';
import {realModel} from '../support/real-model.ts';

const cacheOf = root => path.join(kbCacheFolder(root), 'vectors.bin');

/** One run's view of a KB. Each vector is filled with the length of its text. */
function startRun(root) {
	const encode = vi.fn(async text => new Float32Array(384).fill(text.length));
	const {embed, embedQuery} = createMeaning(root, async () => ({encode, understands: () => true}));
	return {
		embedQuery,
		lengths: async texts => (await embed(texts)).map(vector => vector[383]),
		encoded: () => encode.mock.calls.flat(),
	};
}

it('computes each text once, within a run and between runs', async () => {
	const root = scratchFolder();
	const first = startRun(root);
	expect(await first.lengths(['a', 'bb', 'a'])).toEqual([1, 2, 1]);
	await first.lengths(['bb']);
	expect(first.encoded()).toEqual(['a', 'bb']);

	const second = startRun(root);
	expect(await second.lengths(['ccc', 'bb'])).toEqual([3, 2]);
	expect(second.encoded()).toEqual(['ccc']);
	expect(fs.statSync(cacheOf(root)).mode & 0o777).toBe(0o600);
});

it('keeps nothing of a query', async () => {
	const root = scratchFolder();
	await startRun(root).embedQuery('a private question');
	expect(fs.existsSync(cacheOf(root))).toBe(false);
});

it.each([
	['cut short', file => fs.truncateSync(file, fs.statSync(file).size - 1), ['bb']],
	['of another version', file => fs.writeFileSync(file, 'dream vectors 2', {flag: 'r+'}), ['a', 'bb']],
	['not a file', file => fs.rmSync(file) ?? fs.mkdirSync(file), ['a', 'bb']],
])('gets over a cache that is %s', async (_damage, spoil, recomputed) => {
	const root = scratchFolder();
	await startRun(root).lengths(['a', 'bb']);
	spoil(cacheOf(root));
	const run = startRun(root);
	expect(await run.lengths(['a', 'bb'])).toEqual([1, 2]);
	expect(run.encoded()).toEqual(recomputed);
});

it('opens version 1 of the cache', async () => {
	const root = scratchFolder();
	fs.cpSync('fixtures/formats/vectors-1.bin', cacheOf(root));
	const run = startRun(root);
	expect(await run.lengths(['four'])).toEqual([4]);
	expect(run.encoded()).toEqual([]);
});

it('puts paraphrases near each other, and reads a text of any length', async context => {
	const {embed} = await realModel(context);
	const [said, reworded, other, long] = await embed([
		'Keep your replies brief.',
		'Give short answers.',
		'The database is Postgres 16.',
		'the word '.repeat(400_000),
	]);
	expect(cosine(said, reworded)).toBeGreaterThan(cosine(said, other) + 0.3);
	expect(cosine(long, long)).toBeCloseTo(1);
});

it('does not take two notes for alike because it can read neither', async context => {
	const {embed} = await realModel(context);
	const [tea, gym] = await embed(['我喜欢普洱茶', '我喜欢健身']);
	expect(cosine(tea, gym)).toBe(0);
});
