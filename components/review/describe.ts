import {displayName} from '../../source/kb/kb.ts';
import type {Proposal} from '../../source/pass/proposal.ts';
import {capitalize} from '../../source/support/text.ts';
import {type Line, span} from '../text/line.ts';
import type {ReviewSession} from './session.ts';
import type {Stop} from './stops.ts';

/** The stage's name and what it is for. */
export function titleOf({step, place}: Stop, {planner}: ReviewSession): Line {
	const {stages} = planner;
	const purpose = step.round > 1 ? 'uncovered by your earlier answers' : stages[Math.floor(place / 2)]?.purpose;
	return [span(capitalize(step.stage), 'strong'), span(`  ${purpose}`, 'muted')];
}

/** The files that a proposal is about, as the report names them. */
export function namesOf({notes, contenders}: Proposal, {step}: Stop): string {
	return notes.map(note => displayName(step.draft.kb, note)).join(contenders ? ' vs ' : ' + ');
}

/** What the filter searches. */
export function searchTextOf({notes, summary, reason, trust, author = ''}: Proposal): string {
	return [...notes, summary, reason, trust, author].join('\n');
}
