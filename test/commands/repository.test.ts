import fs from 'node:fs';
import path from 'node:path';
import {pathToFileURL} from 'node:url';
import {expect, test} from 'vitest';
import {claudeNote, readFolder, writeFolder} from '../support/folders.ts';
import {newUser} from '../support/homes.ts';

const rule = 'All times are stored in UTC and converted only in the view layer.';
const onEcs = '# Ferries\n\n- We deploy the web app to ECS.\n';
const onVercel = 'We deploy the web app to Vercel.';
const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;

/** A repository with these files, and with these notes in `.claude/memory`. */
function newRepository(files, notes = {}, homeFiles = {}) {
	const user = newUser(homeFiles);
	writeFolder(files, user.project);
	for (const [name, body] of Object.entries(notes))
		writeFolder(claudeNote(name, body), path.join(user.project, '.claude/memory'));
	const findings = async (wanted, target = '.') =>
		JSON.parse((await user.run(['check', '--json', target])).stdout).findings.filter(each => each.rule === wanted);
	return {...user, findings};
}

test('a note that repeats an import or a global file names it', async () => {
	const commits = 'Write commit subjects in the imperative mood.';
	const {findings} = newRepository(
		{'CLAUDE.md': 'See @docs/time.md\n', 'docs/time.md': `# Time\n\n${rule}\n`},
		{time: rule, style: `${commits}\n\nThe owner reads diffs on a phone.`},
		{'.claude/CLAUDE.md': `${commits}\n`},
	);
	expect((await findings('repeats-instructions')).map(({severity, message}) => [severity, message])).toEqual([
		['warning', `It repeats docs/time.md:3, which the agent loads anyway: "${rule}".`],
		['info', `It repeats ~/.claude/CLAUDE.md:1, which the agent loads anyway: "${commits}".`],
	]);
});

test("Claude Code's memory conflicts once with a file that has two names", async () => {
	const {project, memory, findings} = newRepository({'AGENTS.md': onEcs});
	fs.symlinkSync('AGENTS.md', path.join(project, 'CLAUDE.md'));
	writeFolder(claudeNote('deploy', onVercel), memory);
	expect((await findings('conflict')).map(({notes}) => notes)).toEqual([
		[path.relative(project, path.join(memory, 'deploy.md')), 'AGENTS.md'],
	]);
	expect((await findings('conflict', memory)).map(({message}) => message)).toEqual([
		expect.stringContaining('against AGENTS.md:3 "We deploy the web app to ECS."'),
	]);
});

test.each([
	[
		'another environment',
		{'CLAUDE.md': 'We deploy the staging app to ECS.\n'},
		'We deploy the production app to Vercel.',
	],
	['a rule for some files', {'.claude/rules/old.md': `---\npaths: ["legacy/**"]\n---\n${onEcs}`}, onVercel],
	['retired text', {'CLAUDE.md': onEcs}, `~~${onVercel}~~ (retired 2026-01-05)`],
])('%s is no conflict', async (_name, files, body) => {
	expect(await newRepository(files, {deploy: body}).findings('conflict')).toEqual([]);
});

test('an import or a symlink that leaves the repository is named, and neither compared nor sent', async () => {
	const {project, findings, run} = newRepository(
		{'CLAUDE.md': 'Ferries sail hourly. See @~/private.md\n'},
		{time: 'Tickets are sold on board.'},
		{'private.md': `${rule}\n`},
	);
	fs.symlinkSync('../private.md', path.join(project, 'GEMINI.md'));
	expect((await findings('outside-import')).map(({notes, message}) => [notes, message])).toEqual([
		[['CLAUDE.md'], 'It imports "~/private.md", which lies outside the repository and was not read.'],
		[['GEMINI.md'], 'It is a symlink that leaves the repository, and was not read.'],
	]);
	const {stdout} = await run(['--agent', `exec:${process.execPath}`, '--show-prompt', '.']);
	expect(stdout).toContain('Ferries sail hourly.');
	expect(stdout).toContain('instructionFiles');
	expect(stdout).not.toContain(rule);
});

test('check says what each agent loads at its start', async () => {
	const {run} = newRepository({
		'CLAUDE.md': 'See @AGENTS.md\n',
		'AGENTS.md': `${rule}\n`,
		'.claude/rules/api.md': '---\npaths: ["api/**"]\n---\nValidate input.\n',
		'.claude/memory/MEMORY.md': '# Memory of the ferry project\n',
	});
	expect((await run(['check', '.'])).stderr.split('\n').slice(0, 2)).toEqual([
		'Claude Code loads about 29 tokens at every start: AGENTS.md 17, .claude/memory/MEMORY.md 8, CLAUDE.md 4.',
		'Codex loads about 17 tokens at every start: AGENTS.md 17.',
	]);
});

test('SARIF has paths from the top of the repository, and a URL for a file outside it', async () => {
	const {run, home} = newRepository({}, {'our deploy': onVercel}, {'.claude/CLAUDE.md': onEcs});
	const {stdout, exitCode} = await run(['check', '--sarif', '.claude/memory']);
	const {version, runs} = JSON.parse(stdout);
	const at = (uri, startLine) => ({physicalLocation: {artifactLocation: {uri}, region: {startLine}}});
	expect([version, exitCode, runs[0].tool.driver.rules[0]]).toEqual(['2.1.0', 1, {id: 'conflict'}]);
	expect(runs[0].results[0]).toMatchObject({
		ruleId: 'conflict',
		level: 'error',
		locations: [at('.claude/memory/our%20deploy.md', 8)],
		relatedLocations: [at(pathToFileURL(path.join(home, '.claude/CLAUDE.md')).href, 3)],
	});
});

test('a review changes the memory and no file of the repository, and --auto is refused', async () => {
	const files = {'CLAUDE.md': `${rule}\n\n${rule}\n\nUse ${token}\n`, 'state.json': '{}', 'docs/a.md': rule};
	const {project, run, findings} = newRepository(files, {time: rule});
	expect((await findings('secret')).map(({notes}) => notes)).toEqual([['CLAUDE.md']]);
	expect((await run(['--auto', '.'])).exitCode).toBe(2);
	expect((await run(['--offline', '.'], {input: 'y\ny\n'})).exitCode).toBe(0);
	expect(readFolder(project)).toMatchObject({...files, '.claude/memory/MEMORY.md': expect.stringContaining('time.md')});
});

test('an instruction file is corrected given the repository, and undo brings it back', async () => {
	const {project, run} = newRepository({'CLAUDE.md': onEcs});
	const before = readFolder(project);
	await run(['correct', 'We deploy the web app to Vercel, not to ECS.', '.'], {input: 'y\ny\ny\n'});
	expect(readFolder(project)).toEqual({...before, 'CLAUDE.md': onEcs.replace('ECS', 'Vercel')});
	await run(['undo', '.'], {input: 'y\n'});
	expect(readFolder(project)).toEqual(before);
	await run(['correct', 'Tickets are sold on board.', '.'], {input: 'y\ny\ny\n'});
	expect(readFolder(project)).toEqual(before);
});

test('given only the memory, a correction may quote an instruction file and not edit it', async () => {
	const {home, read, run} = newRepository({'CLAUDE.md': onEcs}, {deploy: onVercel});
	const [file, note] = [
		{note: '../../CLAUDE.md', quote: 'ECS'},
		{note: 'deploy.md', quote: 'Vercel'},
	];
	const correction = (source, target) => ({
		fact: `It runs on ${source.quote}.`,
		basis: 'stated',
		evidence: [source],
		edits: [{...target, action: 'replace', text: source.quote}],
	});
	writeFolder({'fix.json': JSON.stringify({corrections: [correction(note, file), correction(file, note)]})}, home);
	const {stdout, stderr} = await run(['correct', '--from', '../fix.json', '.claude/memory'], {input: 'y\ny\n'});
	expect(stdout + stderr).toContain('only where dream is given the repository');
	expect(read('project/CLAUDE.md')).toBe(onEcs);
	expect(read('project/.claude/memory/deploy.md')).toContain('We deploy the web app to ECS.');
});
