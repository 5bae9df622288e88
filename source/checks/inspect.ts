import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import type {Repository} from '../repository/files.ts';
import {checkPaths} from '../repository/missing-paths.ts';
import type {Day} from '../support/days.ts';
import {checkDates} from './dates.ts';
import {checkFences, checkFields} from './fields.ts';
import {checkIndexLines} from './index-lines.ts';
import {checkSelfContradictions} from './self-contradictions.ts';

/** What is wrong in the KB as it is on disk, and that no stage can fix. */
export function inspect(loaded: Draft, today: Day, repository?: Repository): Finding[] {
	const findings = [
		...checkFields(loaded),
		...checkFences(loaded),
		...checkIndexLines(loaded),
		...checkSelfContradictions(loaded),
		...(repository ? checkPaths(loaded, repository) : []),
		...checkDates(loaded, today),
	];
	// The two sides of a git conflict disagree as a matter of course, and loading has reported it.
	return findings.filter(({notes}) => !notes.some(path => loaded.files.get(path)?.hasConflictMarkers));
}
