import {memoizeText} from './memoize.ts';

/** A calendar day as `YYYY-MM-DD`. Days compare correctly as strings. */
export type Day = string;

export const millisecondsPerDay = 86_400_000;

/** The local calendar day of a moment. */
export function dayOf(time: number): Day {
	const date = new Date(time);
	return formatDay(date.getFullYear(), date.getMonth() + 1, date.getDate());
}

/** The day with these numbers, if the calendar has it. */
export function makeDay(year: number, month: number, day: number): Day | undefined {
	const date = new Date(Date.UTC(year, month - 1, day));
	const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
	return exists ? formatDay(year, month, day) : undefined;
}

const timeOf = memoizeText(Date.parse);

export function daysBetween(earlier: Day, later: Day): number {
	return Math.round((timeOf(later) - timeOf(earlier)) / millisecondsPerDay);
}

export function addDays(day: Day, count: number): Day {
	return new Date(Date.parse(day) + count * millisecondsPerDay).toISOString().slice(0, 10);
}

function formatDay(year: number, month: number, day: number): Day {
	return `${String(year).padStart(4, '0')}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}`;
}
