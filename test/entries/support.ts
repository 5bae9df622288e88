import fs from 'node:fs';
import path from 'node:path';
import {takeSafe} from '../../source/pass/answers.ts';
import {applyPlan} from '../../source/store/apply.ts';
import {today, writeFolder} from '../support/folders.ts';
import {runPass} from '../support/run-pass.ts';

export const notify = () => undefined;

export const oneFile = (text, name = 'MEMORY.md', beside = {}) =>
	path.join(writeFolder({...beside, [name]: text}), name);

export const hermes = (...entries) => entries.join('\n§\n');

export const unattended = {decide: takeSafe, context: {isUnattended: true}};

/** Applies a pass to a file, and gives its text afterwards. */
export async function applyTo(file, options = {}) {
	const {plan} = await runPass(file, options);
	await applyPlan(plan, {command: 'review', today, notify});
	return fs.readFileSync(file, 'utf8');
}
