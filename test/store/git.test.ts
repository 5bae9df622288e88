import fs from 'node:fs';
import {execaSync} from 'execa';
import {afterEach, expect, test, vi} from 'vitest';
import {openHistory} from '../../source/repository/history.ts';
import {assertCanCommit, commitFiles} from '../../source/store/git.ts';
import {scratchFolder, writeFolder} from '../support/folders.ts';

afterEach(() => vi.unstubAllEnvs());

const gitIn = cwd => line => execaSync('git', line.split(' '), {cwd, reject: false}).stdout;

/** Two branches that changed one line in different ways. */
function repository() {
	const root = writeFolder({'kb/a.md': 'a\n', 'kb/gone.md': 'gone\n', 'code.txt': 'base\n'});
	const git = gitIn(root);
	['init -b main', 'config user.name t', 'config user.email t@example.com', 'add .', 'commit -m base'].map(git);
	for (const branch of ['theirs', 'ours']) {
		git(`checkout -b ${branch} main`);
		writeFolder({'code.txt': `${branch}\n`}, root);
		git(`commit -am ${branch}`);
	}
	return {root, kb: `${root}/kb`, git};
}

function commitRun(kb) {
	writeFolder({'a.md': 'changed\n', '[n]ew.md': 'new\n', 'new.md': 'not part of the run\n'}, kb);
	fs.rmSync(`${kb}/gone.md`);
	return commitFiles(kb, ['a.md', '[n]ew.md', 'gone.md'], 'run');
}

test.each([
	['merge theirs', 'a merge'],
	['merge -s ours --no-commit theirs', 'a merge'],
	['rebase theirs', 'a rebase'],
	['cherry-pick theirs', 'a cherry-pick'],
	['revert --no-commit HEAD', 'a revert'],
	['merge --squash theirs', 'unmerged files'],
])('nothing is committed after git %s', async (command, cause) => {
	const {kb, git} = repository();
	git(command);
	await expect(assertCanCommit(kb)).rejects.toMatchObject({status: 2, message: expect.stringContaining(cause)});
	await expect(commitRun(kb)).rejects.toThrow(cause);
	expect(git('diff --cached --name-only -- kb')).toBe('');
});

test("a hook's variables do not move the commit, and a file name is no pattern", async () => {
	const [{kb, git}, other] = [repository(), repository()];
	vi.stubEnv('GIT_DIR', `${other.root}/.git`);
	vi.stubEnv('GIT_INDEX_FILE', `${other.root}/.git/index`);
	vi.stubEnv('GIT_LITERAL_PATHSPECS', '1');
	expect(await commitRun(kb)).toBe(true);
	vi.unstubAllEnvs();
	expect(git('show --name-status --format=')).toBe('A\tkb/[n]ew.md\nM\tkb/a.md\nD\tkb/gone.md');
	expect([other.git('status --porcelain'), other.git('log -1 --format=%s')]).toEqual(['', 'ours']);
});

test('a hook sees the files by its globs, and its refusal leaves nothing staged', async () => {
	const {root, kb, git} = repository();
	const hook = `#!/bin/sh\ngit diff --cached --quiet -- '*.md' || { echo 'no markdown today'; exit 1; }\n`;
	fs.writeFileSync(`${root}/.git/hooks/pre-commit`, hook, {mode: 0o755});
	const index = git('ls-files --stage');
	await expect(commitRun(kb)).rejects.toThrow('no markdown today');
	expect(git('ls-files --stage')).toBe(index);
});

test('reading a partial clone fetches nothing, and runs no monitor', async () => {
	const {root, git} = repository();
	fs.renameSync(`${root}/code.txt`, `${root}/moved.txt`);
	fs.appendFileSync(`${root}/moved.txt`, 'x');
	['add .', 'commit -m move', 'config uploadpack.allowFilter true'].map(git);
	const clone = scratchFolder();
	gitIn(clone)(`clone --filter=blob:none file://${root} .`);
	fs.writeFileSync(`${clone}/.git/monitor`, `#!/bin/sh\n: > ${clone}/.git/objects/pack/ran\n`, {mode: 0o755});
	gitIn(clone)(`config core.fsmonitor ${clone}/.git/monitor`);
	const packs = fs.readdirSync(`${clone}/.git/objects/pack`);
	const history = await openHistory(clone, 20_000);
	expect((await history.log()).changesByPath.get('code.txt')[0].isDeletion).toBe(true);
	expect(await history.readBytes(['cat-file', 'blob', 'HEAD~:code.txt'])).toBeUndefined();
	expect(fs.readdirSync(`${clone}/.git/objects/pack`)).toEqual(packs);
});
