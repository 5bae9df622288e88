import fs from 'node:fs';
import {expect, test} from 'vitest';
import {daysAgo, dreamNote} from '../support/folders.ts';
import {runPass} from '../support/run-pass.ts';

const rows = fs
	.readFileSync('fixtures/pairs/sentences.tsv', 'utf8')
	.trim()
	.split('\n')
	.slice(1)
	.map(line => line.split('\t'));

const allowed = {
	safe: ['merge safe'],
	dup: ['merge safe', 'merge likely'],
	conflict: ['conflict likely'],
	both: ['', 'merge optional'],
};

test.each(rows)('%s: "%s" and "%s"', async (expected, first, second) => {
	const files = {
		...dreamNote('tech-one', first, {description: JSON.stringify(first), updated: daysAgo(20)}),
		...dreamNote('tech-two', second, {description: JSON.stringify(second)}),
	};
	const {proposals} = await runPass(files, {only: ['merge', 'conflict']});
	expect(allowed[expected]).toContain(proposals.map(({stage, trust}) => `${stage} ${trust}`).join());
});
