import {spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {describe, expect, it} from 'vitest';
import {applyPlan} from '../../source/store/apply.ts';
import {StalePlanError} from '../../source/store/swap.ts';
import {applyUndo, planUndo} from '../../source/store/undo.ts';
import {today} from '../support/folders.ts';
import {runPass} from '../support/run-pass.ts';
import {applyTo, hermes, notify, oneFile, unattended} from './support.ts';

const [rule, fact, late] = ['Never rename scanned invoices.', 'Backups run every Sunday.', 'The van is due in March.'];
const undo = file => applyUndo(path.dirname(file), planUndo(path.dirname(file), {}), notify);
const read = file => fs.readFileSync(file, 'utf8');

describe.each([
	['Hermes', hermes(rule, fact, rule), text => `${text}\n§\n${late}`],
	['a list', `- ${rule}\n- ${fact}\n- ${rule}\n`, text => `${text}- ${late}\n`],
	['a section', `## A\n- ${rule}\n- ${rule}\n\n## B\n- ${fact}\n`, text => text.replace('\n\n', `\n- ${late}\n\n`)],
])('an entry that the agent adds to %s', (_format, text, add) => {
	it('while a review is open stops the write, and is in the next plan', async () => {
		const file = oneFile(text);
		const {plan} = await runPass(file);
		fs.writeFileSync(file, add(text));
		await expect(applyPlan(plan, {command: 'review', today, notify})).rejects.toThrow(StalePlanError);
		expect(read(file)).toBe(add(text));

		const applied = await applyTo(file);
		expect(applied).toContain(late);
		expect(applied.split(rule)).toHaveLength(2);
	});

	it('after a run survives its undo', async () => {
		const file = oneFile(text);
		fs.writeFileSync(file, add(await applyTo(file)));
		await undo(file);
		expect(read(file)).toBe(add(text));
	});
});

it.each([
	['entry', `- ${rule}\n- ${rule}\n`],
	['section', `## A\n- ${rule}\n\n## A\n- ${rule}\n`],
])('a schedule does not remove again the %s that an undo brought back', async (_what, text) => {
	const file = oneFile(text);
	expect(await applyTo(file, unattended)).not.toBe(text);
	await undo(file);
	expect(await applyTo(file, unattended)).toBe(text);
});

it.skipIf(spawnSync('flock', ['-V']).error)('nothing is written while Hermes holds its lock', async () => {
	const text = hermes(rule, rule);
	const file = oneFile(text, 'MEMORY.md', {'MEMORY.md.lock': ''});
	const holder = spawn('flock', [`${file}.lock`, process.execPath, '-e', 'console.log(); process.stdin.resume()']);
	await once(holder.stdout, 'data');
	const applying = applyTo(file);
	while (!fs.existsSync(path.join(path.dirname(file), '.dream/lock'))) await sleep(10);
	await sleep(200);
	expect(read(file)).toBe(text);

	holder.stdin.end();
	expect(await applying).toBe(rule);
	expect(spawnSync('flock', ['-n', `${file}.lock`, process.execPath, '-e', '']).status).toBe(0);
});
