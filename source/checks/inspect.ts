import {isSuperseded} from '../compare/conflicts/supersession.ts';
import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import {withRetiredTextBlanked} from '../note/retired.ts';
import type {Day} from '../support/days.ts';
import {checkDates} from './dates.ts';
import {checkFences, checkFields} from './fields.ts';
import {checkIndexLines} from './index-lines.ts';
import {checkInstructions} from './instructions.ts';
import {checkSelfContradictions} from './self-contradictions.ts';

/** What is wrong in the KB as it is on disk, and that no stage can fix. */
export function inspect(loaded: Draft, today: Day): Finding[] {
	const current = withoutHistory(loaded);
	const isHistory = (path: string): boolean => [loaded.files.get(path)].some(note => note && isSuperseded(note));
	const ofClaims = [
		...checkIndexLines(current),
		...checkSelfContradictions(current),
		...checkInstructions(current),
		...checkDates(current, today),
	];
	const findings = [
		...checkFields(loaded),
		...checkFences(loaded),
		...ofClaims.filter(({notes}) => !notes.some(isHistory)),
	];
	// The two sides of a git conflict disagree as a matter of course, and loading has reported it.
	return findings.filter(({notes}) => !notes.some(path => loaded.files.get(path)?.hasConflictMarkers));
}

function withoutHistory(loaded: Draft): Draft {
	const files = new Map([...loaded.files].map(([path, note]) => [path, withRetiredTextBlanked(note)]));
	return [...files].some(([path, note]) => note !== loaded.files.get(path)) ? loaded.with({files}) : loaded;
}
