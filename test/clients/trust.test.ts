import fs from 'node:fs';
import path from 'node:path';
import {afterEach, expect, test, vi} from 'vitest';
import {memoryFolderOf} from '../../source/clients/claude/folders.ts';
import {knownKbs} from '../../source/clients/known-kbs.ts';
import {projectOf} from '../../source/clients/project.ts';
import {claudeNote, readFolder, writeFolder} from '../support/folders.ts';
import {newUser} from '../support/homes.ts';
import {userSays, writeTranscript} from '../support/transcripts.ts';

afterEach(() => vi.unstubAllEnvs());

const setting = folder => JSON.stringify({autoMemoryDirectory: folder});
const letter = claudeNote('letter', 'The lease ends in autumn.')['letter.md'];

function userWithLetters(files) {
	const user = newUser({'letters/MEMORY.md': '', 'letters/letter.md': letter, ...files});
	vi.stubEnv('HOME', user.home);
	return user;
}

function link({home, project}, name, target = 'letters') {
	fs.mkdirSync(path.dirname(`${project}/${name}`), {recursive: true});
	fs.symlinkSync(`${home}/${target}`, `${project}/${name}`);
}

const trustInClaude = ({home, project}, hasTrustDialogAccepted = true) =>
	writeFolder({'.claude.json': JSON.stringify({projects: {[project]: {hasTrustDialogAccepted}}})}, home);

const known = ({project}) => knownKbs(projectOf(project)).map(kb => fs.realpathSync(kb.path));

test.each([
	['its settings', user => writeFolder({'.claude/settings.json': setting('~/letters')}, user.project)],
	[
		'its local settings',
		user => writeFolder({'.claude/settings.local.json': setting('~/project/../letters')}, user.project),
	],
	[
		'a setting that names a symlink',
		user => {
			link(user, 'kept');
			writeFolder({'.claude/settings.json': setting('~/project/kept')}, user.project);
		},
	],
	['a symlinked memory', user => link(user, 'memory')],
	['a symlinked .claude/memory', user => link(user, '.claude/memory')],
	["a subagent's symlinked memory", user => link(user, '.claude/agent-memory/helper')],
])('a project chooses a folder outside it by %s only once it is trusted', (_how, arrange) => {
	const user = userWithLetters();
	arrange(user);
	trustInClaude(user, false);
	expect(known(user)).toEqual([]);
	trustInClaude(user);
	expect(known(user)).toEqual([`${user.home}/letters`]);
});

test("Codex's trust counts for a symlink", () => {
	const user = userWithLetters();
	link(user, 'memory');
	writeFolder({'.codex/config.toml': `[projects."${user.project}"]\ntrust_level = "trusted"\n`}, user.home);
	expect(known(user)).toEqual([`${user.home}/letters`]);
});

test('any project may choose a folder inside it, and the shared settings count only where the agent starts', () => {
	const {project, memory} = userWithLetters({'project/.claude/settings.json': setting('~/project/notes')});
	expect(memoryFolderOf(projectOf(project))).toBe(`${project}/notes`);
	expect(memoryFolderOf(projectOf(`${project}/src`))).toBe(memory);
});

test('a folder cannot pass itself off as a worktree of another repository', () => {
	const {home} = userWithLetters({
		'unpacked/.git': 'gitdir: meta\n',
		'unpacked/meta/commondir': '../../project/.git\n',
		'unpacked/meta/gitdir': '../.git\n',
	});
	expect(projectOf(`${home}/unpacked`).main).toBe(`${home}/unpacked`);
});

test('context follows a symlinked note out of a project only if that is trusted, or the KB is named', async () => {
	const user = userWithLetters({'project/memory/MEMORY.md': ''});
	link(user, 'memory/letter.md', 'letters/letter.md');
	expect((await user.run(['context'])).stdout).not.toContain('lease');
	expect((await user.run(['context', 'memory'])).stdout).toContain('lease');
	trustInClaude(user);
	expect((await user.run(['context'])).stdout).toContain('lease');
});

const capture = (user, cwd = user.project) =>
	user.run(['capture', writeTranscript([userSays('Remember that the boiler is serviced in May.', {cwd})])]);

test.each(['.claude/settings.json', 'project/.claude/settings.json'])(
	'nothing is captured into a memory that %s turns off',
	async file => {
		const user = newUser({'.claude/settings.json': '{}', [file]: '{"autoMemoryEnabled": false}'});
		await capture(user);
		expect(fs.existsSync(user.memory)).toBe(false);
		writeFolder({'letter.md': letter}, user.memory);
		await capture(user);
		expect(fs.readdirSync(user.memory)).toEqual(['letter.md']);
	},
);

test("Codex's memory is offered, and never captured into", async () => {
	const user = userWithLetters({'.codex/memories/MEMORY.md': '# Handbook\n'});
	const memories = `${user.home}/.codex/memories`;
	expect(known(user)).toEqual([memories]);
	for (const cwd of [user.project, memories]) expect((await capture(user, cwd)).stderr).toContain('No KB is known');
	expect(readFolder(memories)).toEqual({'MEMORY.md': '# Handbook\n'});
});
