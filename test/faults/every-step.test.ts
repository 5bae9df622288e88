import fs from 'node:fs';
import {isDeepStrictEqual} from 'node:util';
import {describe, expect, it} from 'vitest';
import {applyPlan} from '../../source/store/apply.ts';
import {scratchFolder, today} from '../support/folders.ts';
import {runPass} from '../support/run-pass.ts';
import {
	isCommit,
	killAt,
	messyKb,
	recover,
	reset,
	stateOf,
	systemError,
	underFault,
	undo,
	writeHalf,
	writeRun,
} from './support.ts';

const files = {'kept.md': 'kept\n', 'changed.md': 'before\n', 'deep/removed.md': 'removed\n', 'Cased.md': 'cased\n'};
const texts = {
	'changed.md': 'after\n',
	'new/folder/created.md': 'created\n',
	'deep/removed.md': undefined,
	'Cased.md': undefined,
	'cased.md': 'cased\n',
};

const takesSpace = ({call, args}) =>
	/^(writeFile|appendFile|mkdir)$/.test(call) || (call === 'open' && args[1] !== 'r');

const withoutLinks = step => {
	if (step.call === 'link') throw systemError('ENOTSUP');
};

/** Each makes the fault that starts at a given step. */
const faults = {
	'a kill': at => killAt(({number}) => number === at),
	'one error': at => step => {
		if (step.number !== at) return;
		if (step.call === 'close') step.perform(...step.args);
		writeHalf(step);
		throw systemError('EIO');
	},
	'a full disk': at => step => {
		if (step.number < at || !takesSpace(step)) return;
		writeHalf(step);
		throw systemError('ENOSPC');
	},
};

/** Tries a fault at each step of a job in turn. `ends` are the states that the next writer may leave. */
async function atEveryStep({root, prepare, job, fault, ends, onStep = () => {}, check = () => {}}) {
	await underFault(root, onStep, prepare);
	const steps = [];
	await underFault(root, step => steps.push(step) && onStep(step), job);
	// Dying before a read leaves the same disk as dying before the next write, and a full disk fails no read.
	const tried = steps.filter(step => fault === 'one error' || (fault === 'a kill' ? !step.isRead : takesSpace(step)));
	const seen = new Set();
	for (const {number, call, args} of tried) {
		await underFault(root, onStep, prepare);
		const strike = faults[fault](number);
		const {error} = await underFault(root, step => strike(step) ?? onStep(step), job);
		const atOnce = stateOf(root);
		expect((await underFault(root, onStep, () => recover(root))).error).toBeUndefined();
		const state = stateOf(root);
		const where = `step ${number}: ${call} ${args[0]}`;
		const end = Object.keys(ends).find(name => isDeepStrictEqual(ends[name], state));
		if (!end) expect(state, where).toEqual(Object.values(ends)[0]);
		check({end, error, atOnce, where});
		seen.add(end);
	}
	return [...seen].sort();
}

async function stateAfter(root, ...jobs) {
	for (const job of jobs) expect((await underFault(root, () => {}, job)).error).toBeUndefined();
	return stateOf(root);
}

describe.each(Object.keys(faults))('%s at every step', fault => {
	async function expectOldOrNew(root, prepare, job, onStep) {
		const ends = {old: await stateAfter(root, prepare), new: await stateAfter(root, job)};
		const check = ({end, error, atOnce, where}) => {
			if (fault === 'a kill') return;
			// A process that lives to report an error has told the truth, and has put everything back itself.
			expect(end, where).toBe(error ? 'old' : 'new');
			if (error) expect(atOnce, where).toEqual(ends.old);
		};
		const seen = await atEveryStep({root, prepare, job, fault, ends, onStep, check});
		expect(seen).toEqual(fault === 'a full disk' ? ['old'] : ['new', 'old']);
	}

	it('of applying a plan', async () => {
		const root = reset(scratchFolder(), messyKb);
		const {plan} = await runPass(root);
		const apply = () => applyPlan(plan, {command: 'review', today, notify: () => {}});
		await expectOldOrNew(root, () => reset(root, messyKb), apply);
	});

	it('of applying a plan to a memory that is one file', async () => {
		const section = day => `## 2026-01-${day}\n\n- ${`Batch ${day} left the kiln. `.repeat(300)}\n\n`;
		const rules = '- Never fire the kiln unattended.\n'.repeat(2);
		const memory = {'SOUL.md': '', 'MEMORY.md': `# Memory\n\n${rules}\n${[11, 12, 13].map(section).join('')}`};
		const root = reset(scratchFolder(), memory);
		const {plan, proposals} = await runPass(root);
		expect(proposals.map(({stage}) => stage)).toEqual(expect.arrayContaining(['merge', 'index']));
		const apply = () => applyPlan(plan, {command: 'review', today, notify: () => {}});
		await expectOldOrNew(root, () => reset(root, memory), apply);
	});

	it.each([
		['with', undefined],
		['without', withoutLinks],
	])('of a run that makes folders and changes a name’s case, %s hard links', async (_links, onStep) => {
		const root = scratchFolder();
		const job = () => writeRun(root, texts);
		await expectOldOrNew(root, () => reset(root, files), job, onStep);
	});

	it('of an undo', async () => {
		const root = scratchFolder();
		const {'new/folder/created.md': created, ...others} = texts;
		const prepare = () => writeRun(reset(root, files), {...others, 'created.md': created});
		await expectOldOrNew(root, prepare, () => undo(root));
	});

	it.each([
		['before its commit', 'old', isCommit],
		['half way through its swaps', 'old', ({call, args}) => call === 'link' && args[1].endsWith('created.md')],
		['after its commit', 'new', (_step, root) => fs.existsSync(`${root}/.dream/history/committed.jsonl`)],
	])('of recovering from a run that was killed %s', async (_when, end, isLast) => {
		const root = scratchFolder();
		const job = () => writeRun(root, texts);
		const ends = {old: await stateAfter(root, () => reset(root, files)), new: await stateAfter(root, job)};
		const prepare = () =>
			underFault(
				reset(root, files),
				killAt(step => isLast(step, root)),
				job,
			);
		expect(await atEveryStep({root, prepare, job: () => recover(root), fault, ends})).toEqual([end]);
	});
});
