import {isLog, isLogEntry} from '../compare/conflicts/logs.ts';
import {type Statement, statementsOf} from '../compare/statements.ts';
import {type Finding, quote, quotedFinding} from '../kb/finding.ts';
import {alphabeticLanguages, cjkLanguages} from '../language/languages.ts';
import {anyOf, wordPattern} from '../language/word-lists.ts';
import type {Note} from '../note/note.ts';
import {lineStart, type Range} from '../note/splice.ts';
import {type Day, daysBetween} from '../support/days.ts';
import {cached} from '../support/result-cache.ts';

/** In a younger note, "next Wednesday" still means what it meant. */
const minAge = 7;

const maxFindingsPerNote = 3;

const spacedPhrase = `${anyOf('relativeDates', alphabeticLanguages)}|(?<span>${anyOf('timeSpans')})`;
/** With `\p{L}` and the flag that it needs, the search takes three times as long. */
const wordCharacter = String.raw`[\da-zß-öø-ž\u0370-\u04ff\u3040-\ud7af]`;
const relative = new RegExp(
	`(?<!${wordCharacter})(?:${spacedPhrase})(?!${wordCharacter}|['’]s)|${anyOf('relativeDates', cjkLanguages)}`,
	'i',
);

/** "The lease ends in ten days" looks ahead. These, before "in ten days", make it a length of time. */
const lengthSigns = [
	wordPattern('durationCues', 'iu'),
	// It was finished in ten days.
	/(?<!\b(?:is|are|be) )\b\p{L}{2,}[^e]ed\b/iu,
	// Tokens expire in ten days, and so does a reset link.
	/^\W*(?:an? |(?!the |our |my |this |his )(?:\p{L}+ )?\p{L}+[^s]s (?:are |\p{L}+[^s] in))/iu,
];
const looksAhead = wordPattern('futureCues');
const lengthEnding = new RegExp(String.raw`^ ${anyOf('durationPrepositions')}\b`);

/** A rule or a habit speaks of whatever day it is applied on. */
const isStanding = new RegExp(String.raw`\b${anyOf('habits')}\b|^\W*(?:if|when)\b`, 'i');

/** Words such as "next Wednesday" in a note that is old enough for them to mislead. A log gives its own day. */
export function findRelativeDates(note: Note, today: Day): Finding[] {
	if (daysBetween(note.lastChanged, today) < minAge) return [];
	return relativeDatesOf(note).map(({phrase, claim}) => {
		const message = `"${phrase}" will be read on another day. The note dates from ${note.lastChanged}; write the date that is meant.`;
		return quotedFinding('relative-date', 'info', [quote(note, claim)], message);
	});
}

/** The first few such words in a note, whatever its age. */
export const relativeDatesOf = cached('relative-dates', (note: Note) => {
	const found: {phrase: string; claim: Range}[] = [];
	for (const statement of relative.test(note.body) && !isLog(note) ? statementsOf(note) : []) {
		const phrase = relativeDateIn(note, statement);
		if (phrase) found.push({phrase, claim: {from: statement.claim.from, to: statement.claim.to}});
		if (found.length === maxFindingsPerNote) break;
	}
	return found;
});

function relativeDateIn(note: Note, statement: Statement): string | undefined {
	const {block, text} = statement.claim;
	if (block.kind === 'code' || block.kind === 'html' || !relative.test(text)) return undefined;
	const words = withoutQuotes(note, statement);
	const match = relative.exec(words);
	if (!match || /\d{4}-\d\d-\d\d/.test(words) || isStanding.test(words) || isLogEntry(note, statement))
		return undefined;
	const isSpan = match.groups?.span;
	return isSpan && isLength(words.slice(0, match.index + 2), words.slice(match.index + match[0].length))
		? undefined
		: match[0];
}

function isLength(before: string, after: string): boolean {
	const opening = before.slice(-200);
	return lengthEnding.test(after) || (!looksAhead.test(opening) && lengthSigns.some(sign => sign.test(opening)));
}

/** A quotation may have begun some sentences earlier. */
function withoutQuotes({text}: Note, {claim: {from, to, block}}: Statement): string {
	if (/^\s*>/.test(text.slice(lineStart(text, block.from), block.content.from))) return '';
	const start = Math.max(block.content.from, from - 1000);
	const around = text.slice(start, Math.min(block.content.to, to + 1000));
	const quoted = /`[^`]{0,1000}`|"[^"]{0,1000}"|[“„«「][^“”»」]{0,1000}[“”»」]|(?<!\S)['‘][^'’]{0,200}['’](?!\p{L})/gu;
	return around.replace(quoted, words => ' '.repeat(words.length)).slice(from - start, to - start);
}
