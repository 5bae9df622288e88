import {sumBy} from '../support/collections.ts';

/** Names in code are nearly all words. In generated text, words make up about a quarter by chance. */
const maxWordShare = 0.55;

/** Anything shorter is as likely an abbreviation, such as `x86_64` or `i18n`. */
const minRandomLength = 10;

/** Fewer kinds of character make a filler, such as `0000aaaa0000`. */
const minDistinctCharacters = 7;

const unpronounceable = /[^aeiouy]{5}|[aeiou]{4}|q[^ul]|[jvz][bcdfghjkmpqtvwx]|[^aeiouy][xz]|[fghkmpvw][jqv]/i;

/** A name has a number or two in it, as `s3ToEc2` has. */
const scatteredDigits = /\d[a-z]{1,12}\d{1,8}[a-z]{1,12}\d/i;

/** Whether a program made the value up, rather than a person putting words together. */
export function looksRandom(value: string): boolean {
	if (value.length < minRandomLength || new Set(value).size < minDistinctCharacters) return false;
	if (/^(?=.*\d)(?=.*[a-f])[\da-f-]{16,}$/i.test(value)) return true;
	if (/^[a-z]*\d*(?:[A-Z]+[a-z]{2,}\d*){2,}$/.test(value) && value.match(/[A-Z]?[a-z]+/g)?.every(isWord)) return false;
	if (isSlug(value) || !/[a-z]/i.test(value)) return false;
	const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
	const share = sumBy(pieces.filter(isWord), ({length}) => length) / sumBy(pieces, ({length}) => length);
	return share < maxWordShare || scatteredDigits.test(value);
}

/** Words and numbers with separators, such as the branch `sk-1234-Fix-login` or the model `gpt-4o-2024-08-06`. */
export function isSlug(value: string): boolean {
	const parts = value.split(/[-_./:@]+/);
	return (
		parts.length > 1 && parts.every(part => /^(?:(?:[A-Z]?[a-z]{1,14}|[A-Z]{1,8})?\d{0,8}|\d+[a-zA-Z])$/.test(part))
	);
}

function isWord(piece: string): boolean {
	return piece.length >= 3 && /[aeiouy]/i.test(piece) && !unpronounceable.test(piece);
}
