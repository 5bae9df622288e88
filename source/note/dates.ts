import {entriesOf} from '../language/word-lists.ts';
import {type Day, makeDay} from '../support/days.ts';
import {memoizeText} from '../support/memoize.ts';

/** Twelve for each language, in order. */
const monthPatterns = entriesOf('monthStems').map(stem => new RegExp(`^${stem}`));

/** Reads a date as people type it. `03/04/2026` is ambiguous, and gives nothing rather than a guess. */
export const readDay = memoizeText((typed: string): Day | undefined => {
	const text = typed.normalize('NFKD').replace(/\p{M}/gu, '').normalize('NFC').toLowerCase().trim();

	const yearFirst = /^(\d{4})(?:[-/.年년] ?(\d{1,2})[-/.月월] ?(\d{1,2})|(\d\d)(\d\d))(?!\d)/.exec(text);
	if (yearFirst)
		return makeDay(Number(yearFirst[1]), Number(yearFirst[2] ?? yearFirst[4]), Number(yearFirst[3] ?? yearFirst[5]));

	const yearLast = /^(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4})(?!\d)/.exec(text);
	if (yearLast) {
		const [first, second, year] = [Number(yearLast[1]), Number(yearLast[2]), Number(yearLast[3])];
		const [dayFirst, monthFirst] = [makeDay(year, second, first), makeDay(year, first, second)];
		return dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : (dayFirst ?? monthFirst);
	}

	const named =
		/(?<!\d)(?<day>\d{1,2})(?:st|nd|rd|th|er|\.)?[ -](?:of |de )?(?<month>[a-z]{3,10})\.?,?[ -](?:de )?(?<year>\d{4})/.exec(
			text,
		) ?? /\b(?<month>[a-z]{3,10})\.? (?<day>\d{1,2})(?:st|nd|rd|th)?,? (?<year>\d{4})/.exec(text);
	if (!named?.groups) return undefined;
	const {day, month = '', year} = named.groups;
	return makeDay(Number(year), (monthPatterns.findIndex(pattern => pattern.test(month)) % 12) + 1, Number(day));
});
