import {loadKb} from '../../source/kb/load.ts';
import {planChosen} from '../../source/run/plan-corrections.ts';
import {claudeNote, writeFolder} from './folders.ts';

export const evidence = claudeNote('move', 'All builds moved to Buildkite in May. The runner is `bk-large`.');

/** One fact in a body, a description and an index line. */
export const jenkinsKb = {
	'MEMORY.md': '- [Release](release.md) — The Jenkins job cuts releases\n- [Lunch](lunch.md) — Lunch is at noon\n',
	...claudeNote('release', 'Releases are cut on Jenkins. Tag the commit first.', {
		description: 'Releases run on Jenkins',
	}),
	...claudeNote('lunch', 'Lunch is at noon.'),
};

export const correctionOf = (edits, rest = {}) => ({
	fact: 'Builds run on Buildkite.',
	basis: 'stated',
	evidence: [{note: 'move.md', quote: 'moved to Buildkite'}],
	edits,
	...rest,
});

export const textsOf = draft => Object.fromEntries([...draft.files].map(([path, {text}]) => [path, text]));

/** Accepts some corrections, and gives every file's text afterwards. */
export async function correct(files, ...corrections) {
	const loaded = loadKb(writeFolder({...evidence, ...files}));
	const items = corrections.map(correction => ({correction, isTicked: true}));
	const {plan, remarks} = await planChosen(loaded, items);
	return {after: textsOf(plan.after), plan, remarks};
}
