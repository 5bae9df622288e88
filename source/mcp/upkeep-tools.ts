import * as z from 'zod';
import {pathOfKb} from '../kb/kb.ts';
import {healthOf} from '../pass/health.ts';
import {planCheck} from '../run/open-pass.ts';
import {runsWithoutForgotten} from '../store/forgotten.ts';
import {reportDamagedRuns} from '../store/history.ts';
import {describeUnfinishedRun} from '../store/recovery.ts';
import {digest} from '../support/hash.ts';
import {pageArguments, pageOf} from './pages.ts';
import {defineTool} from './tool.ts';
import {revisionOf, viewOf} from './view.ts';

/** One run can change every note of a KB. */
const maxPerRun = 30;

export const check = defineTool({
	name: 'check',
	title: 'Check the memory',
	description:
		'Report what is wrong with the memory, the most harmful first: conflicts, duplicates, secrets, stale notes, broken links and index faults. Changes nothing.',
	input: z.object(pageArguments(20, 100)),
	async run(request, host) {
		const {draft, hidden} = await viewOf(host);
		const plan = await planCheck(pathOfKb(draft.kb), host.options, host.frontend);
		const findings = healthOf(plan)
			.filter(({notes}) => !notes.some(note => hidden.has(note)))
			.map(({rule, severity, notes, message, evidence}) => ({
				rule,
				severity,
				notes,
				line: evidence[0]?.line ?? 1,
				message,
			}));
		const {items, ...page} = pageOf(findings, revisionOf([...draft.notes, ...draft.indexes, ...draft.inbox]), request);
		return {...page, findings: items};
	},
});

export const history = defineTool({
	name: 'history',
	title: 'List past runs',
	description:
		'List the past runs, newest first, with what each changed and why. Use it to learn what became of a note that has moved or gone.',
	input: z.object({
		note: z.string().optional().describe('only what concerns the note with this path or file name'),
		...pageArguments(5, 20),
	}),
	async run({note, ...request}, host) {
		const {root} = (await host.load()).kb;
		reportDamagedRuns(root, host.frontend.warn);
		const unfinished = describeUnfinishedRun(root);
		if (unfinished) host.frontend.warn(unfinished);
		const all = runsWithoutForgotten(root);
		const concerns = (path: string): boolean => note === undefined || `/${path}`.endsWith(`/${note}`);
		const runs = all.flatMap(({id, time, command, undoes, proposals, files: everyFile}) => {
			const files = everyFile.filter(({path}) => concerns(path) && !path.startsWith('.dream/'));
			if (files.length === 0) return [];
			const reasons = proposals
				.filter(({notes}) => note === undefined || notes.some(concerns))
				.slice(0, maxPerRun)
				.map(({stage, notes, summary, reason}) => ({stage, notes: notes.slice(0, maxPerRun), summary, reason}));
			return {
				id,
				time,
				command,
				undoes: undoes?.run,
				total_files: files.length,
				files: files.slice(0, maxPerRun),
				proposals: reasons,
			};
		});
		const {items, ...page} = pageOf(runs, digest(all.map(({id}) => id).join()), request);
		return {...page, runs: items};
	},
});
