import fs from 'node:fs';
import path from 'node:path';
import {takeSnapshot} from '../../source/store/disk.ts';
import {nextRunId} from '../../source/store/history.ts';
import {actionOf} from '../../source/store/run-record.ts';
import {transact} from '../../source/store/transaction.ts';
import {applyUndo, planUndo} from '../../source/store/undo.ts';
import {withWriteLock} from '../../source/store/writer.ts';
import {daysAgo, dreamNote, writeFolder} from '../support/folders.ts';
import {watchSteps} from './steps.mjs';

const longAgo = new Date('2020-01-02T03:04:05Z');

/** A pass over these creates, rewrites and removes files. */
export const messyKb = {
	'DREAM.md': '',
	'MEMORY.md': '# Memory\n',
	...dreamNote('feedback-pnpm', 'Use pnpm for package management in all projects.'),
	...dreamNote('feedback-tooling', 'Always use pnpm as the package manager for projects.'),
	...dreamNote('tech-expired', 'The old queue runs on Beanstalk.', {updated: daysAgo(900)}),
};

/** Makes a folder hold just these files, with a mode and an mtime that a careless restore would change. */
export function reset(root, files) {
	fs.rmSync(root, {recursive: true, force: true});
	writeFolder(files, root);
	for (const name of Object.keys(files)) {
		fs.chmodSync(path.join(root, name), 0o640);
		fs.utimesSync(path.join(root, name), longAgo, longAgo);
	}
	return root;
}

/** Every file and folder, hidden ones too, but for those that any writer sets up. Of a run, only that it is there. */
export function stateOf(root) {
	const names = fs
		.readdirSync(root, {recursive: true})
		.filter(name => !/^\.dream(\/history|\/\.gitignore)?$/.test(name));
	const describe = name => {
		const stats = fs.lstatSync(path.join(root, name));
		if (!stats.isFile() || name.startsWith('.dream/history/')) return 'there';
		const age = stats.mtimeMs === longAgo.getTime() ? 'old' : 'recent';
		return `${stats.mode.toString(8)} ${age} ${fs.readFileSync(path.join(root, name), 'latin1')}`;
	};
	return Object.fromEntries(names.sort().map(name => [name, describe(name)]));
}

/** Makes a run by hand, from a map of path to new text or `undefined`. */
export function writeRun(root, texts, {notify = () => {}, ...fields} = {}) {
	return withWriteLock(root, notify, () => {
		const isThere = name => fs.readdirSync(root, {recursive: true}).includes(name);
		const writes = Object.entries(texts).map(([name, text]) => ({
			path: name,
			before: isThere(name) ? takeSnapshot(path.join(root, name)) : undefined,
			after: text === undefined ? undefined : {bytes: Buffer.from(text), mode: 0o644, mtime: Date.now()},
		}));
		const files = writes.map(write => ({path: write.path, action: actionOf(write)}));
		const header = {version: 1, id: nextRunId(root), time: new Date().toISOString(), command: 'review', files};
		transact(root, {header: {...header, proposals: [], remembered: [], ...fields}, writes}, {notify});
	});
}

export const undo = (root, target = {}) => applyUndo(root, planUndo(root, target), () => {});

/** What any next writer does first. Gives what it says. */
export async function recover(root) {
	const said = [];
	await withWriteLock(
		root,
		message => said.push(message),
		() => {},
	);
	return said.join('\n');
}

export const systemError = code => Object.assign(new Error(code), {code});

/** Runs a job as one process would, with `onStep` before each of its steps. Gives its error and the number of steps. */
export async function underFault(root, onStep, job) {
	let steps = 0;
	const stop = watchSteps(root, step => {
		steps = step.number;
		onStep(step);
	});
	try {
		await job();
		return {steps};
	} catch (error) {
		return {steps, error};
	} finally {
		stop();
		// Its process would be gone by now, and its lock reclaimed. The tests with real processes cover that.
		fs.rmSync(path.join(root, '.dream/lock'), {force: true});
	}
}

/** From the first step that `isLast` picks, nothing more reaches the disk, as if the process had been killed. */
export function killAt(isLast) {
	let isDead = false;
	return step => {
		if (!isDead && isLast(step)) {
			isDead = true;
			writeHalf(step);
		}
		if (isDead && step.call !== 'close') throw systemError('EKILLED');
	};
}

export function writeHalf({call, args: [file, content], perform}) {
	if (call === 'writeFile' || call === 'appendFile') perform(file, content.slice(0, content.length >> 1));
}

export const isCommit = ({call, args}) => call === 'rename' && args[1].endsWith('committed.jsonl');
