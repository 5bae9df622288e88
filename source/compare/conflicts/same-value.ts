import type {Token} from '../../language/tokens.ts';
import {mappingOf} from '../../language/word-lists.ts';
import {bareRedactionMark} from '../../secrets/secrets.ts';
import type {MatchedClaims} from '../claims/match-claims.ts';
import {conflicts} from '../thresholds.ts';

const secondsByUnit = mappingOf('secondsInUnits');

/** Whether two values that differ in their letters may be one: Postgres and PostgreSQL, 24 hours and 1 day, 14:00 and 2 pm. */
export function mayBeSameValue({a, b, contrast}: MatchedClaims): boolean {
	if (contrast?.kind !== 'value' && contrast?.kind !== 'number') return false;
	const [mine = '', theirs = ''] = [contrast.a, contrast.b].map(textOf);
	if ([mine, theirs].some(text => text.includes(bareRedactionMark.toLowerCase()))) return true;
	if (isShortFormOf(mine, theirs) || isShortFormOf(theirs, mine)) return true;
	const [own, other] = [a, b].map(({tokens}) => timesIn(textOf(tokens)));
	return contrast.kind === 'number' && own === other && mine.replace(/\D/g, '') !== theirs.replace(/\D/g, '');
}

function textOf(tokens: readonly Token[]): string {
	return tokens.map(({text, kind, key}) => (kind === 'number' ? key : text.toLowerCase())).join(' ');
}

/** A name without its last few letters, or with a number for its middle ones, as in k8s. */
function isShortFormOf(short: string, long: string): boolean {
	const isCut =
		/^\p{L}+$/u.test(short) &&
		[...short].length >= conflicts.minLettersOfShortForm &&
		long.startsWith(short) &&
		/^[\p{L}.]+$/u.test(long) &&
		long.length - short.length <= conflicts.maxLettersCut;
	return isCut || short === `${long[0]}${long.length - 2}${long.at(-1)}`;
}

/** Every number of a text, with durations in seconds and times of day on the 24-hour clock. */
function timesIn(text: string): string {
	const amounts = [...text.matchAll(/(\d+(?:\.\d+)?)(?::(\d\d))? ?(\p{L}*)/gu)].map(([, count, minutes, unit = '']) => {
		if (unit === 'am' || unit === 'pm') return `${(Number(count) % 12) + (unit === 'pm' ? 12 : 0)}:${minutes ?? '00'}`;
		if (minutes) return `${Number(count)}:${minutes}`;
		const seconds = secondsByUnit.get(unit) ?? secondsByUnit.get(unit.replace(/s$/, ''));
		return seconds ? Number(count) * Number(seconds) : count + unit;
	});
	return amounts.join();
}
