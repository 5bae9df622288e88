import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {memoryOf, repositoryOf} from '../../support/repositories.ts';
import {dream, planOf} from '../../support/run-dream.ts';

const code = 'import os\nRATE_LIMIT = 600\n';
const body = 'The importer is `app/bank.py`, limited at `limits.py:2`.\n\nPR #41 is still open, and adds rounding.';

function outlivedMemory() {
	const repository = repositoryOf(
		{
			'app/bank.py': 'load = 1\n',
			'limits.py': code,
			...memoryOf(body),
			'.claude/memory/MEMORY.md': '- [Work](work.md)\n',
		},
		{'app/bank.py': null, 'lib/bank.py': 'load = 1\n', 'limits.py': `\n\n\n\n${code}`, subject: 'Round up (#41)'},
	);
	return {...repository, read: () => fs.readFileSync(path.join(repository.kb, 'work.md'), 'utf8')};
}

async function rulesIn(kb) {
	const {stdout} = await dream(['check', '--offline', '--json', kb]);
	return JSON.parse(stdout).findings.map(({rule}) => rule);
}

test('what git shows is one likely correction, and check has each reference once', async () => {
	const {kb} = outlivedMemory();
	const proposals = (await planOf(kb)).proposals.filter(({stage}) => stage === 'correct');
	expect(proposals).toMatchObject([{trust: 'likely', notes: ['work.md']}]);
	expect(await rulesIn(kb)).toEqual(['missing-path', 'closed-work', 'moved-line']);
});

test('--auto and line mode leave it, and dream correct applies it once and for all', async () => {
	const {kb, ids, read} = outlivedMemory();
	await dream(['--auto', '--offline', kb]);
	expect((await dream(['--offline', kb], {input: 'y\n'})).stderr).toContain('1 correction waits');
	expect(read()).toContain(body);
	await dream(['correct', kb], {input: 'y\ny\n'});
	expect(read()).toContain(
		`The importer is \`lib/bank.py\`, limited at \`limits.py:6\`.\n\nPR #41 was merged in commit ${ids[1]}, and adds rounding.`,
	);
	expect(await rulesIn(kb)).toEqual([]);
});

test("a repository's instruction file is reported once, and corrected only when dream is given the repository", async () => {
	const {top, kb} = repositoryOf(
		{
			'package.json': '{}',
			'app/bank.py': 'load = 1\n',
			'AGENTS.md': 'Start at `app/bank.py`.\n',
			'.claude/memory/MEMORY.md': '- [Work](work.md)\n',
			...memoryOf('Round half up.'),
		},
		{'app/bank.py': null, 'lib/bank.py': 'load = 1\n'},
	);
	expect([await rulesIn(top), await rulesIn(kb)]).toEqual([['missing-path'], ['missing-path']]);
	expect((await planOf(kb)).proposals).toEqual([]);
	await dream(['correct', top], {input: 'y\ny\n'});
	expect(fs.readFileSync(path.join(top, 'AGENTS.md'), 'utf8')).toBe('Start at `lib/bank.py`.\n');
});

test.each([
	['We plan to move `app/bank.py` to `lib/bank.py`.', []],
	['Start at `app/bank.py`, which calls `load_rows`.', ['optional']],
	['While PR #41 is open, keep the flag off.', ['optional']],
	['The React PR #41 is open.', ['optional']],
	['PR #41 is open and waits for review.', ['optional']],
	['- Rounding (PR #41 open)', ['likely']],
])('%s is offered as %j', async (line, trusts) => {
	const {kb} = repositoryOf(
		{'app/bank.py': 'load = 1\n', 'rows.py': 'def load_rows():\n  pass\n', ...memoryOf(line)},
		{'app/bank.py': null, 'lib/bank.py': 'load = 1\n', 'rows.py': '', subject: 'Round up (#41)'},
	);
	const {proposals} = await planOf(kb);
	expect(proposals.filter(({stage}) => stage === 'correct').map(({trust}) => trust)).toEqual(trusts);
});
