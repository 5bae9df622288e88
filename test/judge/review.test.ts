import {expect, test} from 'vitest';
import {readFolder, writeFolder} from '../support/folders.ts';
import {billing, scriptedJudge, stale} from '../support/judges/scripted-judge.ts';
import {dream} from '../support/run-dream.ts';
import {inTerminal, keys} from '../support/terminal.ts';

test("the full-screen review shows a model's reason beside its quotes, and leaves the cost in the scrollback", async () => {
	const {flags} = scriptedJudge({rules: [billing.conflict]});
	const review = inTerminal(['--offline', ...flags, writeFolder(billing.files)], {columns: 140, rows: 40});
	await review.see('start the review');
	const screen = await review.press(keys.enter, 'judge says: The worker replaced the batch.');
	expect(screen).toContain(stale);
	expect(screen).toContain('Since the queue landed');
	review.press('q');
	expect(await review.exit()).toBe(0);
	expect(review.scrollback()).toContain('judge: 3 calls, 300 tokens in');
});

test("line mode names the model, and settles its conflict on the owner's answer", async () => {
	const kb = writeFolder(billing.files);
	const {flags} = scriptedJudge({rules: [billing.conflict]});
	const {stderr} = await dream(['--offline', ...flags, kb], {input: 'A\ny\n'});
	expect(stderr).toContain('Proposed by the model judge: conflict (1).');
	expect(readFolder(kb)['billing-batch.md']).toContain(`~~${stale}~~`);
	expect((await dream(['--dry-run', '--offline', ...flags, kb])).stderr).toContain('judge: 0 calls.');
});
