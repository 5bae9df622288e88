import {expect, test, vi} from 'vitest';
import {checkCorrection} from '../../source/correction/check.ts';
import {loadKb} from '../../source/kb/load.ts';
import {propose} from '../../source/run/propose.ts';
import {writeFolder} from '../support/folders.ts';
import {billing} from '../support/judges/scripted-judge.ts';

vi.mock('../../source/correction/check.ts', {spy: true});

test('each proposed correction is checked once', async () => {
	const misquoted = {fact: 'Gone.', edits: [{note: 'billing-queue.md', quote: 'not there', action: 'remove'}]};
	const proposed = {corrections: [billing.correction, misquoted], duplicates: []};
	const {receipts} = await propose(loadKb(writeFolder(billing.files)), proposed, 'a client');
	expect(receipts).toMatchObject([{diff: expect.any(String)}, {rejected: expect.stringContaining('not there')}]);
	expect(checkCorrection).toHaveBeenCalledTimes(2);
});
