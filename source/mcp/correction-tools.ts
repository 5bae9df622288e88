import * as z from 'zod';
import {maxCorrections} from '../correction/parse.ts';
import {answerShape} from '../judge/audit/task.ts';
import {pathOfKb} from '../kb/kb.ts';
import {assertUndamaged} from '../kb/own-files.ts';
import {prepareToWrite} from '../run/prepare-to-write.ts';
import {applyWaiting, propose as proposeTo} from '../run/propose.ts';
import {shellQuote, shorten} from '../support/text.ts';
import {defineTool} from './tool.ts';
import {viewOf} from './view.ts';

export const propose = defineTool({
	name: 'propose',
	title: 'Propose corrections',
	description: `Propose corrections of facts that have changed. No note changes now: each is checked, and what passes waits for the owner. For each, in order, you get its id and diff, or why it was rejected. The input is ${answerShape}. An action is replace, retire, remove or supersede, and an edit's quote must stand once in its note. Put the user's own words, if they gave the fact, in "said".`,
	input: z.object({
		corrections: z.array(z.record(z.string(), z.unknown())).max(maxCorrections),
		duplicates: z
			.array(z.array(z.string()))
			.max(100)
			.default([])
			.describe('groups of notes that record the same thing'),
	}),
	async run(proposed, host, client) {
		const {draft} = await viewOf(host);
		assertUndamaged(draft.kb);
		const {receipts, problems} = await proposeTo(draft, proposed, shorten(`${client} (MCP)`, 60));
		return {corrections: receipts, ...(problems.length > 0 && {rejected_duplicates: problems})};
	},
});

export const apply = defineTool({
	name: 'apply',
	title: 'Apply corrections',
	description:
		'Write the proposed corrections that the user has chosen, and no others, as one run that `dream undo` takes back. Call it only after the user has seen their diffs and agreed.',
	input: z.object({ids: z.array(z.string()).min(1).max(maxCorrections).describe('as propose gave them')}),
	async run({ids}, host) {
		const kbPath = pathOfKb((await host.load()).kb);
		await prepareToWrite(kbPath, {}, host.frontend.warn);
		const {draft} = await viewOf(host);
		assertUndamaged(draft.kb);
		const {run, files, remarks} = await applyWaiting(draft, ids, host.frontend.warn);
		return {run: run ?? null, files, remarks, undo: run && `dream undo --run ${run} ${shellQuote(kbPath)}`};
	},
});
