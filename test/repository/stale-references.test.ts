import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {loadKb} from '../../source/kb/load.ts';
import {reportStaleness} from '../../source/repository/findings.ts';
import {findStaleReferences} from '../../source/repository/stale-references.ts';
import {kbCacheFolder} from '../../source/support/user-folders.ts';
import {claudeNote, scratchFolder, writeFolder} from '../support/folders.ts';
import {git, memoryOf, repositoryOf, setAge} from '../support/repositories.ts';
import {dream} from '../support/run-dream.ts';

async function findingsIn({top, kb}, maxMilliseconds) {
	const draft = loadKb(kb);
	return reportStaleness(
		await findStaleReferences([...draft.indexes, ...draft.notes], {kb: draft.kb, repository: top, maxMilliseconds}),
	);
}

const messagesIn = async (...args) => (await findingsIn(...args)).map(({message}) => message);

const importer = 'def load_statement():\n    return read_bank_file()\n';

const deleted = (body = 'The importer is `bank.py`.') =>
	repositoryOf({'app/bank.py': importer, 'app/main.py': 'pass\n', ...memoryOf(body)}, {'app/bank.py': null});

test('a path that has gone names its commit and every line, in notes and indexes', async () => {
	const repository = repositoryOf(
		{
			'app/bank.py': importer,
			...memoryOf('Start at `bank.py`.\n\nTest `bank.py` first.'),
			'.claude/memory/MEMORY.md': '- [Work](work.md): `app/bank.py`\n',
		},
		{'app/bank.py': null},
	);
	const findings = await findingsIn(repository);
	expect(findings.map(({rule, notes, evidence}) => [rule, notes, evidence.map(({line}) => line)])).toEqual([
		['missing-path', ['MEMORY.md'], [1]],
		['missing-path', ['work.md'], [8, 10]],
	]);
	expect(findings[1].message).toBe(`The repository no longer has bank.py: it went in commit ${repository.ids[1]}.`);
});

test('a file and its folder are followed through their renames', async () => {
	const repository = repositoryOf(
		{'app/bank.py': importer, ...memoryOf('Start at `app/bank.py`, in `app/`.')},
		{'app/bank.py': null, 'lib/bank.py': importer},
		{'lib/bank.py': null, 'src/bank.py': importer},
	);
	expect(await messagesIn(repository)).toEqual([
		`The repository no longer has app/bank.py: it went in commit ${repository.ids[1]}. It is src/bank.py now.`,
		`The repository no longer has app/: it went in commit ${repository.ids[1]}. It is src/ now.`,
	]);
});

test.each([
	'`bank.py` was deleted.',
	'~~The importer is `bank.py`.~~',
	'Sooner or later.\n\n## Resolved\n\nA crash in `bank.py`.',
	'`bank.py` → `main.py`',
	'The other service has `billing/bank.py` and calls `read_bank_file`.',
])('%j is no finding', async body => {
	expect(await messagesIn(deleted(body))).toEqual([]);
});

test('a path is not stale if it had gone before, is ignored, had a namesake or is back on disk', async () => {
	const code = {'a/old.py': '1', 'a/local.py': '2', 'a/twin.py': '3', 'b/twin.py': '4', 'a/back.py': '5'};
	const repository = repositoryOf(
		code,
		{'a/old.py': null},
		memoryOf('See `old.py`, `local.py`, `twin.py` and `back.py`.'),
		{'a/local.py': null, 'a/twin.py': null, 'b/twin.py': null, 'a/back.py': null, '.gitignore': 'local.py\n'},
	);
	writeFolder({'a/back.py': '5'}, repository.top);
	expect(await messagesIn(repository)).toEqual([]);
});

test('a line keeps its commit when its note is renamed', async () => {
	const body = 'The importer is `bank.py`.';
	const repository = repositoryOf(
		{'bank.py': importer, ...memoryOf(body)},
		{'bank.py': null},
		{'.claude/memory/work.md': null, ...memoryOf(body, 'ledger')},
	);
	expect((await findingsIn(repository)).map(({notes}) => notes)).toEqual([['ledger.md']]);
});

test('a symbol or script is stale once only comments have it, and not when it has moved', async () => {
	const repository = repositoryOf(
		{
			'a.py': 'def post_entry():\n    pass\ndef close_month():\n    pass\n',
			'package.json': '{"scripts": {"serve": "x", "build": "y"}}',
			...memoryOf('Call `post_entry()` and `close_month`.\n\n```sh\nnpm run build && pnpm run serve\n```'),
		},
		{'a.py': '# post_entry\n', 'b.py': 'def close_month():\n    pass\n'},
		{'package.json': '{"scripts": {"build": "y"}}'},
	);
	expect(await messagesIn(repository)).toEqual([
		`The code no longer has post_entry: it left a.py in commit ${repository.ids[1]}.`,
		`The code no longer has pnpm run serve: it left package.json in commit ${repository.ids[2]}.`,
	]);
});

test('work is closed by a merge or a closing word, and an issue by the word alone', async () => {
	const lines = [
		'PR #1 is open.',
		'Issue #2 is still open.',
		'Issue #3 is open.',
		'other/repo#1 is open.',
		'#4 is open.',
	];
	const repository = repositoryOf(
		memoryOf(lines.join('\n\n')),
		{subject: 'Merge pull request #1 from a/b'},
		{subject: 'Round up (#3)\n\nFixes #2'},
	);
	expect(await messagesIn(repository)).toEqual([
		`#1 is no longer open: it was merged in commit ${repository.ids[1]}.`,
		`#2 is no longer open: it was closed in commit ${repository.ids[2]}.`,
	]);
});

test('a line is stale once it is more than two lines off, and not when it is only reworded', async () => {
	const code = 'import os\nRATE_LIMIT = 600\nBURST_LIMIT = 20\n';
	const repository = repositoryOf(
		{'a.py': code, 'b.py': code, 'c.py': code, ...memoryOf('See `a.py:2-3`, b.py:2 and `c.py:2`.')},
		{'a.py': `\n\n${code}`, 'b.py': `\n\n${code}`, 'c.py': code.replace('600', '900')},
		{'a.py': `${'\n'.repeat(9)}${code}`},
	);
	expect(await messagesIn(repository)).toEqual([
		`a.py:2-3 has not led to its line since commit ${repository.ids[2]}. It is a.py:11-12 now.`,
	]);
});

test('a note outside git goes by its date, which a later edit of another line does not advance', async () => {
	const {top} = deleted();
	const kb = writeFolder({...claudeNote('early', 'Use `bank.py`.'), ...claudeNote('late', 'Try `bank.py`.')});
	setAge(path.join(kb, 'early.md'), 95);
	const notesIn = async () => (await findingsIn({top, kb})).flatMap(({notes}) => notes);
	expect(await notesIn()).toEqual(['early.md']);
	fs.appendFileSync(path.join(kb, 'early.md'), '\nMore.\n');
	expect(await notesIn()).toEqual(['early.md']);
});

test('a history that is shallow, partial, unreadable or slow says so', async () => {
	const repository = deleted('The importer is `load_statement` in `bank.py`.');
	git(repository.top, ['config', 'uploadpack.allowFilter', 'true']);
	const cloneWith = flag => {
		const top = scratchFolder();
		git(top, ['clone', flag, `file://${repository.top}`, '.']);
		return {top, kb: path.join(top, '.claude/memory')};
	};
	expect(await messagesIn(cloneWith('--depth=1'))).toEqual([expect.stringContaining('is shallow')]);
	expect((await messagesIn(cloneWith('--filter=blob:none'))).at(-1)).toContain('Only a part');
	expect(await messagesIn({...repository, top: scratchFolder()})).toEqual([expect.stringContaining('cannot read')]);
	expect(await messagesIn(repository, 0)).toEqual([expect.stringContaining('took too long')]);
	expect(await messagesIn(repository)).toHaveLength(2);
});

test('the cache answers until HEAD moves, and is rebuilt when it is damaged', async () => {
	const repository = deleted();
	const messages = await messagesIn(repository);
	expect(await messagesIn(repository, 0)).toEqual(messages);
	const file = path.join(kbCacheFolder(repository.kb), 'references');
	fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('bank', 'tank'));
	expect(await messagesIn(repository)).toEqual(messages);
	git(repository.top, ['reset', '--soft', 'HEAD~']);
	expect(await messagesIn(repository)).toEqual([]);
});

test('nothing that the repository configures runs, and no reference is taken for an option or a command', async () => {
	const code = 'RATE_LIMIT = 600\n';
	const repository = repositoryOf(
		{'a.py': code, 'app/bank.py': importer, 'x/--output=ran.py': '1', ...memoryOf('See `load_statement`.')},
		{'a.py': `\n\n\n\n${code}`, 'app/bank.py': null, 'x/--output=ran.py': null, subject: 'Round up (#7)'},
	);
	const {top, kb} = repository;
	const ran = path.join(scratchFolder(), 'ran');
	const program = path.join(top, '.git/program');
	fs.writeFileSync(program, `#!/bin/sh\n: > ${ran}\n`, {mode: 0o755});
	const hooks = ['post-index-change', 'reference-transaction', 'pre-auto-gc', 'post-checkout'];
	fs.mkdirSync(path.join(top, '.git/hooks'), {recursive: true});
	for (const hook of hooks) fs.copyFileSync(program, path.join(top, '.git/hooks', hook));
	const settings = `core.pager pager.log core.fsmonitor diff.external diff.own.command diff.own.textconv
		filter.own.clean filter.own.smudge filter.own.process gpg.program`;
	for (const name of settings.split(/\s+/)) git(top, ['config', name, program]);
	git(top, ['config', 'log.showSignature', 'true']);
	const body = [
		'See `load_statement`.',
		'Read `app/bank.py` and `a.py:1`. PR #7 is open.',
		`Run \`--output=${ran}\`, \`x/--output=ran.py\`, \`-O${program}\`, \`$(touch ${ran})\` and \`a.py; touch ${ran}\`.`,
	];
	writeFolder({'.gitattributes': '* diff=own filter=own\n', ...memoryOf(body.join('\n\n'))}, top);
	setAge(path.join(kb, 'work.md'), 95);

	const rules = (await findingsIn(repository)).map(({rule}) => rule);
	expect(rules).toEqual(['missing-symbol', 'missing-path', 'moved-line', 'closed-work']);
	expect([ran, path.join(top, 'ran.py')].filter(file => fs.existsSync(file))).toEqual([]);
});

test("a merge of dream's does not advance the date of a note outside git", async () => {
	const {top} = deleted();
	const body = 'Statements from the bank are read by `bank.py` every morning.';
	const kb = writeFolder({
		...claudeNote('a', body, {description: 'Bank'}),
		...claudeNote('b', body, {description: 'Bank'}),
		'MEMORY.md': '',
	});
	for (const name of ['a.md', 'b.md']) setAge(path.join(kb, name), 95);
	expect((await dream(['--auto', '--offline', kb])).stdout).toContain('merged=1');
	expect((await findingsIn({top, kb})).map(({rule}) => rule)).toEqual(['missing-path']);
});

test('a target that make still reaches by a pattern or a variable has not gone', async () => {
	const repository = repositoryOf(
		{
			Makefile: 'build-api:\n\tgo\nfmt:\n\tgo\ndocs:\n\tgo\n',
			...memoryOf('Run `make build-api`, `make fmt` and `make docs`.'),
		},
		{Makefile: 'T = fmt vet\nbuild-%:\n\tgo\n$(T):\n\tgo\n%.o: %.c\n\tcc\n'},
	);
	expect((await findingsIn(repository)).map(({message}) => message)).toEqual([expect.stringContaining('make docs')]);
});
