import fs from 'node:fs';
import path from 'node:path';
import {expect, it} from 'vitest';
import {StalePlanError} from '../../source/store/swap.ts';
import {applyUndo, planUndo} from '../../source/store/undo.ts';
import {readFolder, scratchFolder} from '../support/folders.ts';
import {isCommit, killAt, recover, reset, stateOf, systemError, underFault, undo, writeRun} from './support.ts';

const files = {'changed.md': 'first draft\n', 'removed.md': 'old fact\n', 'last.md': 'last\n'};
const texts = {'changed.md': 'after\n', 'created.md': 'created\n', 'removed.md': undefined, 'last.md': undefined};
const everythingIn = root =>
	fs
		.readdirSync(root, {recursive: true, withFileTypes: true})
		.filter(entry => entry.isFile())
		.map(({parentPath, name}) => fs.readFileSync(path.join(parentPath, name), 'utf8'))
		.join();

it.each([
	['changed.md', 'commits'],
	['removed.md', 'commits'],
	['created.md', 'commits'],
	['changed.md', 'rolls back'],
	['removed.md', 'rolls back'],
	['created.md', 'rolls back'],
])('keeps a line added to %s at any step of a run that %s', async (name, outcome) => {
	const root = scratchFolder();
	for (let at = 1, steps = 1; at <= steps; at++) {
		reset(root, files);
		let isEdited = false;
		const interfere = step => {
			// An edit from before the journal is simply part of what the run replaces.
			if (step.number === at && fs.existsSync(path.join(root, '.dream/history/journal.jsonl'))) {
				fs.appendFileSync(path.join(root, name), 'EDIT\n');
				isEdited = true;
			}
			if (outcome === 'rolls back' && isCommit(step)) throw systemError('EIO');
		};
		const result = await underFault(root, interfere, () => writeRun(root, texts));
		steps = Math.max(steps, result.steps);
		if (isEdited) expect(readFolder(root)[name], `step ${at}`).toContain('EDIT');
		expect(everythingIn(root), `step ${at}`).toMatch(/^(?=.*first draft)(?=.*old fact)/s);
		expect(Object.keys(stateOf(root)).filter(file => /\.dream-|journal/.test(file))).toEqual([]);
	}
});

it('keeps what is written through a descriptor that was opened before the run', async () => {
	const root = reset(scratchFolder(), files);
	const descriptor = fs.openSync(path.join(root, 'changed.md'), 'a');
	const said = [];
	await underFault(
		root,
		step => isCommit(step) && fs.writeSync(descriptor, 'EDIT\n'),
		() => writeRun(root, texts, {notify: message => said.push(message)}),
	);
	fs.closeSync(descriptor);
	const [rescued] = /changed\.md\.edit-\w+/.exec(said.join());
	expect(readFolder(root)).toMatchObject({'changed.md': 'after\n', [rescued]: 'first draft\nEDIT\n'});
});

it('keeps edits made between a crash and its recovery, and the originals under them', async () => {
	const root = reset(scratchFolder(), files);
	await underFault(root, killAt(isCommit), () => writeRun(root, texts));
	fs.writeFileSync(path.join(root, 'removed.md'), 'another note\n');
	expect(await recover(root)).toMatch(/rolled back.*left as they are: removed\.md/);
	expect(readFolder(root)).toEqual({...files, 'removed.md': 'another note\n'});
	expect((await undo(root)).left.map(({original}) => fs.readFileSync(original, 'utf8'))).toEqual(['old fact\n']);
});

it('recovers from the journal alone when the side files have been tidied away', async () => {
	const root = reset(scratchFolder(), files);
	const before = stateOf(root);
	await underFault(root, killAt(isCommit), () => writeRun(root, texts));
	for (const name of fs.readdirSync(root)) if (name.startsWith('.dream-')) fs.rmSync(path.join(root, name));
	await recover(root);
	expect(stateOf(root)).toEqual(before);
});

it('does not take back the same change made by an earlier writer', async () => {
	const root = reset(scratchFolder(), files);
	await writeRun(root, texts);
	const late = planUndo(root, {note: 'removed.md'});
	await undo(root);
	await expect(applyUndo(root, late, () => {})).rejects.toThrow(StalePlanError);
	expect(readFolder(root)).toEqual(files);
});

it('writes nothing if a file has become read-only', async () => {
	const root = reset(scratchFolder(), files);
	fs.chmodSync(path.join(root, 'last.md'), 0o444);
	const before = stateOf(root);
	await expect(writeRun(root, texts)).rejects.toThrow(/last\.md cannot be written: it is read-only/);
	expect(stateOf(root)).toEqual(before);
});

it.runIf(process.getuid?.() === 0)("leaves a note its owner's when root runs dream", async () => {
	const root = reset(scratchFolder(), files);
	fs.chownSync(path.join(root, 'changed.md'), 1234, 1234);
	await writeRun(root, texts);
	expect(fs.statSync(path.join(root, 'changed.md'))).toMatchObject({uid: 1234, gid: 1234});
});
