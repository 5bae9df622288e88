import {expect, test} from 'vitest';
import {stderrFrontend} from '../../commands/cli/frontend.ts';
import {loadKb} from '../../source/kb/load.ts';
import {listOpenQuestions, submitAnswers} from '../../source/run/open-questions.ts';
import {readFolder, writeFolder} from '../support/folders.ts';
import {kbOf, padding, scriptedJudge} from '../support/judges/scripted-judge.ts';
import {dream, planOf} from '../support/run-dream.ts';

const files = kbOf('tags', `We really sign the tags for Priya.\n\n${padding}`);

const answer = text => ({rewrites: [{old: ['We really sign the tags for Priya.'], new: text}], reason: 'Filler.'});

test("a client's answer is checked, closes its question, and waits for a review", async () => {
	const kb = writeFolder(files);
	const list = () => listOpenQuestions(loadKb(kb, {}), stderrFrontend);
	const submit = (id, text) => submitAnswers(loadKb(kb, {}), stderrFrontend, 'a client', [{id, answer: answer(text)}]);
	const {id, prompt, schema} = (await list()).find(({kind}) => kind === 'shorter');
	expect(prompt).toContain('We really sign the tags for Priya.');
	expect(schema.required).toEqual(['rewrites', 'reason']);

	expect(await submit(id, 'We sign the tags.')).toEqual([
		{id, isAccepted: false, problems: [expect.stringContaining('drops "Priya"')]},
	]);
	expect(await submit('unknown', 'We sign the tags for Priya.')).toMatchObject([{isAccepted: false}]);
	expect(await submit(id, 'We sign the tags for Priya.')).toEqual([{id, isAccepted: true, problems: []}]);
	expect((await list()).map(({kind}) => kind)).toEqual(['note']);

	await dream(['--auto', '--offline', ...scriptedJudge().flags, kb]);
	expect(readFolder(kb)).toEqual(files);
	expect((await planOf(kb)).proposals).toMatchObject([{stage: 'compact', trust: 'likely', author: 'a client'}]);
});
