import {expect, test} from 'vitest';
import {takeSafe} from '../../source/pass/answers.ts';
import {claudeNote} from '../support/folders.ts';
import {runPass} from '../support/run-pass.ts';

const twins = folder => {
	const twin = name =>
		claudeNote(folder + name, 'Rehearsals start at seven in the small hall.', {description: 'Rehearsals'});
	return {...twin('one'), ...twin('two')};
};

test.each([
	['in team/', twins('team/')],
	[
		'that a conflicted index names',
		{...twins(''), 'MEMORY.md': '<<<<<<< a\n- [1](one.md)\n=======\n- [2](two.md)\n>>>>>>> b\n'},
	],
	["in Codex's memory", {...twins('extensions/'), 'memory_summary.md': 'v1\n'}],
])('duplicates %s wait for a person', async (_name, files) => {
	const {plan, proposals} = await runPass(files, {decide: takeSafe, layout: 'claude'});
	expect(plan.after).toBe(plan.before);
	expect(proposals).toContainEqual(expect.objectContaining({stage: 'merge', trust: 'likely'}));
});
