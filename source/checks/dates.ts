import {statusOf} from '../compare/status.ts';
import type {Draft} from '../kb/draft.ts';
import {type Finding, quote, quotedFinding} from '../kb/finding.ts';
import type {Claim} from '../note/claims.ts';
import {readDay} from '../note/dates.ts';
import type {Note} from '../note/note.ts';
import {type Day, daysBetween} from '../support/days.ts';
import {plural} from '../support/text.ts';

const relative =
	/\b(?:yesterday|tomorrow|tonight|(?<!the |of |for |in |over )(?:last|next|this) (?:week|month|quarter|sprint|(?:mon|tues|wednes|thurs|fri|satur|sun)day)|(?:\d+|a few|two|three) (?:days|weeks|months) ago|gestern|nächste woche|letzte woche|demain|la semaine (?:prochaine|dernière)|ayer|la (?:próxima semana|semana pasada)|ontem)\b(?!['’]s)|昨天|明天|下周|上周|昨日|明日|来週|先週|어제|내일|다음 주/i;

const deadline =
	/\b(?:due|deadline|by|until|before|expires?|no later than|scheduled for|target date|frist|bis|avant le|hasta el|até)\b[^.\d]{0,24}?(\d{4}-\d\d-\d\d|\d{1,2}\w{0,2} \p{L}+ \d{4}|\p{L}+ \d{1,2}\w{0,2},? \d{4})/iu;

/** Dates that have stopped meaning what they meant: "next week" in an old note, and deadlines that have passed. */
export function checkDates({notes}: Draft, today: Day): Finding[] {
	return notes.flatMap(note => {
		const hasRelative = relative.test(note.body);
		const hasDeadline = /\d{4}/.test(note.body) && deadline.test(note.body);
		const prose =
			hasRelative || hasDeadline ? note.claims.filter(({block}) => block.kind !== 'code' && block.kind !== 'html') : [];
		return [
			...prose.flatMap(claim => relativeDate(note, claim)).slice(0, 3),
			...prose.flatMap(claim => passedDeadline(note, claim, today)).slice(0, 3),
		];
	});
}

function relativeDate(note: Note, claim: Claim): Finding[] {
	const words = claim.text.replace(/`[^`]*`|"[^"]*"|“[^”]*”/g, ' ');
	const [phrase] = relative.exec(words) ?? [];
	if (!phrase || /\d{4}-\d\d-\d\d/.test(words)) return [];
	return [
		quotedFinding(
			'relative-date',
			'info',
			[quote(note, claim)],
			`"${phrase}" will be read on another day. The note dates from ${note.lastChanged}; write the date that is meant.`,
		),
	];
}

function passedDeadline(note: Note, claim: Claim, today: Day): Finding[] {
	const match = deadline.exec(claim.text.slice(0, 1000));
	const day = match?.[1] && readDay(match[1]);
	if (!day || day >= today) return [];
	// "Fixed by 2026-03-01" and "orders placed before 2026-03-01" tell what happened.
	const before = claim.text.slice(0, match.index + 3);
	const isRecord =
		/\b(was|were|had)\b|ed (by|bef|unt)/i.test(before) && !/\b(be|is|are) \w+ed (by|bef|unt)/i.test(before);
	if (isRecord || statusOf(claim.text)?.status === 'done' || claim.text.startsWith('[x]')) return [];
	return [
		quotedFinding(
			'passed-deadline',
			'warning',
			[quote(note, claim)],
			`${day} passed ${plural(daysBetween(day, today), 'day')} ago, and the note still speaks of it as ahead.`,
		),
	];
}
