import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import type {Day} from '../support/days.ts';
import {checkDates} from './dates.ts';
import {checkFields} from './fields.ts';
import {checkIndexLines} from './index-lines.ts';
import {checkPaths} from './missing-paths.ts';
import type {Repository} from './repository.ts';
import {checkSelfContradictions} from './self-contradictions.ts';

/** What is wrong in the KB as it is on disk, and that no stage can fix. */
export function inspect(loaded: Draft, today: Day, repository?: Repository): Finding[] {
	return [
		...checkFields(loaded),
		...checkIndexLines(loaded),
		...checkSelfContradictions(loaded),
		...(repository ? checkPaths(loaded, repository) : []),
		...checkDates(loaded, today),
	];
}
