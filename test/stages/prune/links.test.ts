import {expect, test} from 'vitest';
import {dreamNote} from '../../support/folders.ts';
import {bodyOf} from '../../support/notes.ts';
import {runPass} from '../../support/run-pass.ts';

test.each([
	['See [[project-ci]] first.', 'See [[project-pipelines]] first.'],
	['Never follow [[project-ci]].', 'Never follow project-ci.'],
])('when a superseded note goes, "%s" becomes "%s"', async (body, expected) => {
	const files = {
		...dreamNote('project-ci', 'We use Jenkins.', {superseded_by: 'project-pipelines'}),
		...dreamNote('project-pipelines', 'Pipelines run on Buildkite.'),
		...dreamNote('user-advice', body),
	};
	expect(bodyOf((await runPass(files, {only: ['prune']})).after['memory/user-advice.md'])).toBe(expected);
});
