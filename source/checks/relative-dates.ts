import {isLog, isLogEntry} from '../compare/conflicts/records.ts';
import {type Statement, statementsOf} from '../compare/statements.ts';
import {type Finding, quote, quotedFinding} from '../kb/finding.ts';
import type {Note} from '../note/note.ts';
import {lineStart} from '../note/splice.ts';
import {type Day, daysBetween} from '../support/days.ts';

/** In a younger note, "next Wednesday" still means what it meant. */
const minAge = 7;

const maxFindingsPerNote = 3;

const weekday = '(?:mon|tues|wednes|thurs|fri|satur|sun)day';
const period = `(?:week(?:end)?|fortnight|month|quarter|year|sprint|spring|summer|autumn|winter|${weekday})`;
const count = String.raw`(?:\d{1,3}|an?|a few|a couple of|several|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\p{L}{3,5}teen|twenty|thirty)`;
const span = `${count} (?:day|week|fortnight|month|year)s?`;

/** Each names a day by its distance from the day of writing. */
const phrases = [
	`yesterday|tomorrow|tonight|(?:later|earlier) today|this (?:morning|afternoon|evening)|last night`,
	`(?<!(?:the|every|each|its|their|a) )(?:last|next|this(?: coming)?) ${period}|the (?:coming ${period}|week after next)`,
	`${span} (?:ago|from (?:now|today))|in ${span}['’] time|(?<ahead>in (?:about )?${span})|by (?:the )?end of (?:the )?(?:week|month)(?= *[.,;]|$)`,
	String.raw`(?:vor)?gestern|übermorgen|(?<!(?:am|jeden|guten) )(?<=\p{L} )morgen|(?<!(?:der|die|den|jede[nr]?) )(?:nächste|letzte|kommende|diese)[nrs]? (?:woche|monats?|montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag)`,
	String.raw`demain|avant-hier|(?:semaine|mois|lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche) (?:prochaine?|derni(?:er|ère))|(?:dans|il y a) \S{1,8} (?:jours|semaines|mois)`,
	String.raw`ayer|(?<!(?:la|cada) )mañana|ontem|amanhã|próxim[oa] (?:semana|m[eê]s|lunes|martes|miércoles|jueves|viernes|sábado|domingo|\p{L}{5,7}-feira)|(?:semana|m[eê]s) (?:pass?ad[oa]|que (?:viene|vem))|(?:hace|daqui a) \S{1,8} (?:d[ií]as|semanas|meses)`,
	`domani|ieri|prossim[oa] (?:settimana|mese)|(?:settimana|mese) (?:prossim|scors)[oa]|gisteren|(?:volgende|vorige) (?:week|maand)|jutro|wczoraj|завтра|вчера|на (?:следующей|прошлой) неделе`,
	String.raw`(?<foreign>in \S{1,8} (?:tagen|wochen|monaten)|en \S{1,8} (?:días|semanas))`,
];

const relative = new RegExp(
	String.raw`(?<![\p{L}\d])(?:${phrases.join('|')})(?![\p{L}\d]|['’]s)|昨天|明天|后天|[下上]个?(?:周|星期|月)|昨日|明日|[来先][週月]|어제|내일|(?:다음|지난) ?[주달]`,
	'iu',
);

/** "The lease ends in ten days" looks ahead. These, before "in ten days", make it a length of time. */
const lengthSigns = [
	// It was built in ten days.
	/\b(?:was|were|took|built|wrote|made|did|wurden?|hat|se \p{L}+)\b/iu,
	/(?<!\b(?:is|are|be) )\b\p{L}{2,}[^e]ed\b/iu,
	// Tokens expire in ten days, and so does a reset link.
	/^\W*(?:an? |(?!the |our |my |this |his )(?:\p{L}+ )?\p{L}+[^s]s (?:are |\p{L}+[^s] in))/iu,
	/\b(?:can|typically|normally|after|once|times|twice|(?:finish|complete|heal|ripen|grow|cure)\p{L}{0,2}|done|dries)\b/iu,
];
const looksAhead = /\b(?:will|due|going to|scheduled|planned|booked|expected)\b/i;

/** A rule or a habit speaks of whatever day it is applied on. */
const isStanding = /\b(?:every|each|always|never|whenever|usually|daily|weekly|nightly)\b|^\W*(?:if|when)\b/i;

/** Words such as "next Wednesday" in a note that is old enough for them to mislead. A log gives its own day. */
export function findRelativeDates(note: Note, today: Day): Finding[] {
	if (daysBetween(note.lastChanged, today) < minAge || !relative.test(note.body) || isLog(note)) return [];
	const findings: Finding[] = [];
	for (const statement of statementsOf(note)) {
		const phrase = relativeDateIn(note, statement);
		if (!phrase) continue;
		const message = `"${phrase}" will be read on another day. The note dates from ${note.lastChanged}; write the date that is meant.`;
		findings.push(quotedFinding('relative-date', 'info', [quote(note, statement.claim)], message));
		if (findings.length === maxFindingsPerNote) break;
	}
	return findings;
}

function relativeDateIn(note: Note, statement: Statement): string | undefined {
	const {block, text} = statement.claim;
	if (block.kind === 'code' || block.kind === 'html' || !relative.test(text)) return undefined;
	const words = withoutQuotes(note, statement);
	const match = relative.exec(words);
	if (!match || /\d{4}-\d\d-\d\d/.test(words) || isStanding.test(words) || isLogEntry(note, statement))
		return undefined;
	const isSpan = match.groups?.ahead ?? match.groups?.foreign;
	return isSpan && isLength(words.slice(0, match.index + 2), words.slice(match.index + match[0].length))
		? undefined
		: match[0];
}

function isLength(before: string, after: string): boolean {
	const opening = before.slice(-200);
	return (
		/^ (?:of|after|from)\b/.test(after) || (!looksAhead.test(opening) && lengthSigns.some(sign => sign.test(opening)))
	);
}

/** A quotation may have begun some sentences earlier. */
function withoutQuotes({text}: Note, {claim: {from, to, block}}: Statement): string {
	if (/^\s*>/.test(text.slice(lineStart(text, block.from), block.content.from))) return '';
	const start = Math.max(block.content.from, from - 1000);
	const around = text.slice(start, Math.min(block.content.to, to + 1000));
	const quoted = /`[^`]{0,1000}`|"[^"]{0,1000}"|[“„«「][^“”»」]{0,1000}[“”»」]|(?<!\S)['‘][^'’]{0,200}['’](?!\p{L})/gu;
	return around.replace(quoted, words => ' '.repeat(words.length)).slice(from - start, to - start);
}
