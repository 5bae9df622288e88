import fs from 'node:fs';
import {expect, test} from 'vitest';
import {packetFile, savePacket} from '../../source/clients/transcript/packet-store.ts';
import {AnswerCache} from '../../source/judge/answer-cache.ts';
import {logFile} from '../../source/judge/files.ts';
import {appendPrivately} from '../../source/judge/json-lines.ts';
import {writePrivateFile} from '../../source/support/files.ts';
import {backgroundLog} from '../../source/support/user-folders.ts';
import {dreamNote, readFolder, scratchFolder, writeFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';
import {userSays, writeTranscript} from '../support/transcripts.ts';

const fact = 'The giraffe enclosure opens at nine on weekdays.';
const fonts = dreamNote('tech-fonts', 'Headlines are set in Garamond.');
const files = {...dreamNote('tech-zoo', fact), ...fonts};

const auto = kb => dream(['--auto', '--offline', kb]);
const forget = (kb, input, flags = [], env = {}) =>
	dream(['forget', 'giraffe', kb, '--offline', ...flags], {input, env});
const purge = (kb, input = 'y\n', env = {}) => forget(kb, input, ['--purge'], env);
const tracesIn = (...folders) =>
	folders
		.flatMap(folder => fs.readdirSync(folder, {recursive: true}).map(name => `${folder}/${name}`))
		.filter(file => fs.statSync(file).isFile() && /giraff|enclosur/i.test(fs.readFileSync(file, 'utf8')));
const correction = text => ({version: 1, kept: {text}, author: 'mcp', isSubmitted: true}) as const;

test("the words go from caches made under another path, and other KBs' answers stay", async () => {
	const [old, other] = [writeFolder(files), writeFolder(fonts)];
	await auto(old);
	appendPrivately(logFile(old), [{prompt: fact}]);
	appendPrivately(`${logFile(old)}.old`, [{prompt: fact}]);
	appendPrivately(logFile(other), [{prompt: 'Garamond'}]);
	new AnswerCache(old).add([correction('Its enclosure opens at ten on weekdays.'), correction('Use Inter.')]);
	writePrivateFile(backgroundLog(), `kept "${fact}"\n`);
	const moved = `${scratchFolder()}/kb`;
	fs.renameSync(old, moved);

	expect((await purge(moved)).stdout).toContain('Erased 1 note.');
	expect(tracesIn(process.env.HOME, moved)).toEqual([]);
	expect(new AnswerCache(old).kept.map(({value}) => value)).toEqual([{text: 'Use Inter.'}]);
	expect(fs.existsSync(logFile(other))).toBe(true);
});

test.each([
	['at once', ''],
	['after it was forgotten', 'y\n'],
])('a captured fact that is still in the inbox is erased %s', async (_when, earlier) => {
	const kb = writeFolder(fonts);
	await dream(['capture', writeTranscript([userSays(`Remember: ${fact}`)]), kb]);
	expect((await forget(kb, earlier)).stdout).toContain(`.md] — "${fact}" [Y/n]`);
	expect((await purge(kb)).stdout).toContain('Erased 1 note.');
	await auto(kb);
	expect(tracesIn(process.env.HOME, kb)).toEqual([]);
});

test('only the matching items leave an inbox file, and one with frontmatter goes whole', async () => {
	const kb = writeFolder({
		...fonts,
		'raw/inbox/a.md': `- ${fact}\n- Penguins are fed at noon.\n\n## Giraffes\n\n- They eat acacia.\n`,
		'raw/inbox/b.md': '---\ndescription: Giraffe feed\n---\n\nHay is delivered on Mondays.\n',
	});
	await purge(kb, 'y\ny\n');
	expect(readFolder(kb)['raw/inbox/a.md'].trim()).toBe('- Penguins are fed at noon.');
	expect(tracesIn(kb)).toEqual([]);
	expect((await dream(['history', '--run', '1', kb])).stdout).not.toMatch(/giraffe|acacia|hay/i);
});

test('with no match the copies still go, and an earlier wording in history is pointed out', async () => {
	const kb = writeFolder({...fonts, 'raw/inbox/a.md': `${fact}\n`});
	await auto(kb);
	const made = Object.keys(readFolder(kb)).filter(name => readFolder(kb)[name].includes('giraffe'));
	writeFolder(Object.fromEntries(made.map(name => [name, 'Tickets are sold online.\n'])), kb);
	appendPrivately(logFile(kb), [{prompt: 'The keeper comes at dusk.'}]);
	new AnswerCache(kb).add([correction('Use Inter.')]);
	savePacket('session', fact);

	const {stdout, stderr, exitCode} = await dream(['forget', 'nine', kb, '--offline', '--purge']);
	expect([stdout, exitCode]).toEqual(['No notes match "nine".', 0]);
	expect(stderr).toMatch(/History still holds those words.*1\.jsonl/);
	expect(fs.existsSync(packetFile('session'))).toBe(false);
	expect(new AnswerCache(kb).kept).toHaveLength(1);
	await dream(['forget', 'keeper', kb, '--offline', '--purge']);
	expect(fs.existsSync(logFile(kb))).toBe(false);
});

test('a note that was deleted by hand is offered from history', async () => {
	const kb = writeFolder({'raw/inbox/a.md': `${fact}\n`});
	await auto(kb);
	for (const [name, text] of Object.entries(readFolder(kb))) if (/giraffe/i.test(text)) fs.rmSync(`${kb}/${name}`);
	expect((await purge(kb)).stdout).toContain('Erased 1 note.');
	expect(tracesIn(process.env.HOME, kb)).toEqual([]);
});

test.runIf(process.platform === 'linux')(
	'a cache that cannot exist is no failure, and one that cannot be cleared skips nothing else',
	async () => {
		const folder = writeFolder({file: '', 'loop/dream/other': ''});
		fs.symlinkSync('kb', `${folder}/loop/dream/kb`);
		for (const [name, exitCode] of Object.entries({file: 0, loop: 1})) {
			const kb = writeFolder(files);
			savePacket('session', fact);
			expect(await purge(kb, 'y\n', {XDG_CACHE_HOME: `${folder}/${name}`})).toMatchObject({exitCode});
			expect([fs.existsSync(packetFile('session')), tracesIn(kb)]).toEqual([false, []]);
		}
	},
);
