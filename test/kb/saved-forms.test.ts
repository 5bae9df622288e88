import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {takeTicked} from '../../source/pass/answers.ts';
import {decidedIn} from '../../source/pass/plan.ts';
import {applyPlan} from '../../source/store/apply.ts';
import {daysAgo, dreamNote, readFolder, today, writeFolder} from '../support/folders.ts';
import {plannerFor} from '../support/run-pass.ts';
import {briefKb} from '../support/sample-kbs.ts';

const clean = {
	...briefKb,
	...dreamNote('user-setup', 'The café laptop is set up as [[feedback-use-pnpm]] says.'),
	...dreamNote('tech-old', 'Builds took an hour.', {updated: daysAgo(50)}),
	'raw/inbox/a.md': '- Crème fraîche is stocked upstairs.\n',
	'.dream/config.yaml': 'retention:\n  tech: 30\n',
};

const forms = {
	CRLF: text => Buffer.from(text.replaceAll('\n', '\r\n')),
	'a BOM': text => Buffer.from(`\ufeff${text}`),
	'UTF-16': text => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
	'big-endian UTF-16': text => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
	'Windows-1252': text => Buffer.from(text, 'latin1'),
	'decomposed accents': text => Buffer.from(text.normalize('NFD')),
	'a blank first line': text => Buffer.from(`\n${text}`),
};

async function run(save) {
	const root = writeFolder(Object.fromEntries(Object.entries(clean).map(([name, text]) => [name, save(text)])));
	fs.chmodSync(path.join(root, 'memory/user-setup.md'), 0o640);
	const plan = await plannerFor(root).plan({decide: takeTicked});
	await applyPlan(plan, {command: 'review', today, notify: () => undefined});
	return {root, outcome: [decidedIn(plan).map(({proposal}) => proposal.id), Object.keys(readFolder(root))]};
}

test.each(Object.entries(forms))(
	'files saved with %s give the same result, and keep that form and their mode',
	async (_name, save) => {
		const [expected, {root, outcome}] = [await run(String), await run(save)];
		expect(outcome).toEqual(expected.outcome);
		const file = path.join(root, 'memory/user-setup.md');
		expect(fs.readFileSync(file)).toEqual(save(readFolder(expected.root)['memory/user-setup.md']));
		expect(fs.statSync(file).mode & 0o777).toBe(0o640);
	},
);
