import {statusOf} from '../compare/conflicts/status.ts';
import {isSuperseded} from '../compare/conflicts/supersession.ts';
import type {Draft} from '../kb/draft.ts';
import {type Finding, quote, quotedFinding} from '../kb/finding.ts';
import {anyOf} from '../language/word-lists.ts';
import type {Claim} from '../note/claims.ts';
import {readDay} from '../note/dates.ts';
import type {Note} from '../note/note.ts';
import {type Day, daysBetween} from '../support/days.ts';
import {cachedIfEmpty} from '../support/result-cache.ts';
import {plural} from '../support/text.ts';
import {findRelativeDates} from './relative-dates.ts';

const deadline = new RegExp(
	String.raw`\b${anyOf('deadlines')}\b[^.\d]{0,24}?(\d{4}-\d\d-\d\d|\d{1,2}\w{0,2} \p{L}+ \d{4}|\p{L}+ \d{1,2}\w{0,2},? \d{4})`,
	'iu',
);
const year = /\d{4}/;
const pastVerb = new RegExp(String.raw`\b${anyOf('pastDeadlineVerbs')}\b|ed (by|bef|unt)`, 'i');

/** Dates that have stopped meaning what they meant: "next week" in an old note, and deadlines that have passed. */
export function checkDates({notes}: Draft, today: Day): Finding[] {
	const current = notes.filter(note => !isSuperseded(note));
	return [...current.flatMap(note => findRelativeDates(note, today)), ...findPassedDeadlines(current, today)];
}

function findPassedDeadlines(notes: readonly Note[], today: Day): Finding[] {
	return notes.flatMap(note =>
		claimsWithDeadline(note)
			.flatMap(claim => passedDeadline(note, claim, today))
			.slice(0, 3),
	);
}

const claimsWithDeadline = cachedIfEmpty('deadlines', (note: Note): Claim[] => {
	if (!year.test(note.body)) return [];
	const hasDeadline = (text: string): boolean => year.test(text) && deadline.test(text);
	return note.claims.filter(({block, text}) => block.kind !== 'code' && block.kind !== 'html' && hasDeadline(text));
});

function passedDeadline(note: Note, claim: Claim, today: Day): Finding[] {
	const match = deadline.exec(claim.text.slice(0, 1000));
	const day = match?.[1] && readDay(match[1]);
	if (!day || day >= today) return [];
	// "Fixed by 2026-03-01" and "orders placed before 2026-03-01" tell what happened.
	const before = claim.text.slice(0, match.index + 3);
	const isPastEvent = pastVerb.test(before) && !/\b(be|is|are) \w+ed (by|bef|unt)/i.test(before);
	if (isPastEvent || statusOf(claim.text)?.status === 'done' || claim.text.startsWith('[x]')) return [];
	return [
		quotedFinding(
			'passed-deadline',
			'warning',
			[quote(note, claim)],
			`${day} passed ${plural(daysBetween(day, today), 'day')} ago, and the note still speaks of it as ahead.`,
		),
	];
}
