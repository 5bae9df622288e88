import {expect, test} from 'vitest';
import {claudeNote, readFolder, writeFolder} from '../../support/folders.ts';
import {dream} from '../../support/run-dream.ts';
import {userSays, writeTranscript} from '../../support/transcripts.ts';

const newKb = () => writeFolder(claudeNote('fonts', 'Headings are set in Inter.'));
const transcript = () => writeTranscript([userSays('Remember that the queue holds 40 jobs.')]);

test.each([
	['list'],
	['undo'],
	['history'],
	['brief'],
	['context'],
	['correct'],
	['search', 'fonts'],
	['capture', transcript()],
])('dream %s takes --offline', async (...args) => {
	expect((await dream([...args, '--offline', newKb()])).exitCode).toBe(0);
});

test('dream hook does not take --offline for the path', async () => {
	const kb = newKb();
	const input = JSON.stringify({hook_event_name: 'PreCompact', transcript_path: transcript()});
	await dream(['hook', '--offline', kb], {input});
	expect(Object.values(readFolder(`${kb}/.dream/inbox`))).toEqual(['The queue holds 40 jobs.\n']);
});
