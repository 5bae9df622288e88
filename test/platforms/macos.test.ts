import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, test} from 'vitest';
import {isTrustedInClaude, memoryFolderOf} from '../../source/clients/claude/folders.ts';
import {projectOf} from '../../source/clients/project.ts';
import {findProjectsOfMemory} from '../../source/kb/instruction-files.ts';
import {listRuns} from '../../source/store/history.ts';
import {messyKb} from '../faults/support.ts';
import {readFolder, scratchFolder, writeFolder} from '../support/folders.ts';
import {newUser} from '../support/homes.ts';
import {dream} from '../support/run-dream.ts';
import {asOnPlatform, pretendPlatform} from './simulate.ts';

describe('a project whose accents are stored apart', () => {
	function cafe(platform = 'darwin') {
		pretendPlatform(platform);
		const top = scratchFolder();
		const memoryOf = name => `${process.env.HOME}/.claude/projects/${top.replace(/\W|_/g, '-')}-${name}/memory`;
		const project = projectOf(writeFolder({'a.txt': ''}, path.join(top, 'cafe\u0301')));
		return {project, composed: memoryOf('caf-'), apart: memoryOf('cafe-')};
	}

	test('has its memory under the composed name, unless only the other holds any', () => {
		const {project, composed, apart} = cafe();
		expect(memoryFolderOf(project)).toBe(composed);
		writeFolder({'a.md': 'A.'}, apart);
		expect(memoryFolderOf(project)).toBe(apart);
		writeFolder({'a.md': 'A.'}, composed);
		expect(memoryFolderOf(project)).toBe(composed);
	});

	test('keeps them apart on Linux, as Claude Code does there', () => {
		const {project, apart} = cafe('linux');
		expect(memoryFolderOf(project)).toBe(apart);
	});

	test('is found from either memory', () => {
		const {project, composed, apart} = cafe();
		expect([composed, apart].map(findProjectsOfMemory)).toEqual([[project.cwd], [project.cwd]]);
	});

	test('is trusted under the composed name', () => {
		const {project} = cafe();
		const projects = {[project.cwd.replace('e\u0301', '\u00e9')]: {hasTrustDialogAccepted: true}};
		writeFolder({'.claude.json': JSON.stringify({projects})}, process.env.HOME);
		expect(isTrustedInClaude(project)).toBe(true);
	});
});

describe('an install', () => {
	// Without a receipt, the user's own rule would be taken for dream's.
	const settings = '{"permissions": {"allow": ["mcp__dream__read"]}}';
	const [logs, support] = ['Library/Logs/dream', 'Library/Application Support/dream'];

	async function installed() {
		const user = newUser({'.claude/settings.json': settings});
		const install = (...args) => user.run(['install', 'claude', ...args], {input: 'y\n', env: asOnPlatform('darwin')});
		await install();
		return {...user, install, filesIn: folder => Object.keys(readFolder(path.join(user.home, folder)))};
	}

	test('keeps its receipts and backups out of the logs', async () => {
		const {home, filesIn} = await installed();
		expect(filesIn(support).join()).toMatch(/backups\/.*settings\.json.*installed\//);
		expect(fs.existsSync(path.join(home, logs))).toBe(false);
	});

	test.each([
		['removed', []],
		['changed and then removed', [['--auto']]],
	])("is %s by an earlier release's receipts among the logs", async (_how, steps) => {
		const {home, install, read, filesIn} = await installed();
		fs.mkdirSync(path.join(home, 'Library/Logs'));
		fs.renameSync(path.join(home, support), path.join(home, logs));
		for (const flags of [...steps, ['--remove']]) await install(...flags);
		expect(read('.claude/settings.json')).toBe(settings);
		expect(filesIn('Library').filter(name => name.includes('installed/'))).toEqual([]);
	});
});

test('cron and a terminal, whose temporary folders differ, together do the work of one run', async () => {
	const auto = root => dream(['--auto', '--offline', root], {env: {TMPDIR: scratchFolder()}});
	const [once, twice] = [writeFolder(messyKb), writeFolder(messyKb)];
	await auto(once);
	const results = await Promise.all([auto(twice), auto(twice)]);
	expect(results.map(({exitCode}) => exitCode)).toEqual([0, 0]);
	expect(readFolder(twice)).toEqual(readFolder(once));
	expect(listRuns(twice)).toHaveLength(1);
});
