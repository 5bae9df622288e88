import {findAssigned} from './assignments.ts';
import {SecretValues} from './copies.ts';
import {findVendorTokens} from './formats.ts';
import {findLabels} from './labels.ts';
import {type Match, textOf} from './match.ts';
import {findByPosition} from './positions.ts';
import {findInProse} from './prose.ts';
import {looksRandom} from './randomness.ts';
import {findInTables} from './tables.ts';

/** `isCertain` means a vendor's format with a random-looking tail, which is safe to redact unattended. */
export type Secret = Match & {readonly isCertain: boolean};

/** For frontmatter, where brackets would be read as a list. */
export const bareRedactionMark = 'REDACTED';

export const redactionMark = `[${bareRedactionMark}]`;

/** A sentence is often shown without the note that labels its secret, so the process keeps the values that it has read. */
const knownValues = new SecretValues();

const waitingSearches: (() => void)[] = [];

/** The secrets that a text itself shows to be secrets, in order and without overlaps. */
export function findSecrets(text: string): Secret[] {
	return joinOverlaps(findCandidates(text));
}

/** From now on `maskSecrets` masks this value wherever it stands. */
export function alwaysMask(value: string, kind: string): void {
	knownValues.add(value, kind);
}

/** Puts off a search that calls `alwaysMask` until its values are needed. */
export function beforeNextMask(search: () => void): void {
	waitingSearches.push(search);
}

/** Whether a text has a value that was given to `alwaysMask`. */
export function holdsKnownSecret(text: string): boolean {
	return findKnownSecrets(text).length > 0;
}

/** Every text that dream shows, logs or sends passes through here, before it is shortened. */
export function maskSecrets(text: string): string {
	const secrets = findCandidates(text);
	const own = new SecretValues();
	for (const secret of secrets) own.add(textOf(text, secret), secret.kind);
	const copies = [...own.findCopies(text), ...findKnownSecrets(text)];

	let masked = '';
	let position = 0;
	for (const {from, to} of joinOverlaps([...secrets, ...copies].map(asUncertain))) {
		// Keeping the line breaks keeps line numbers and diffs in step.
		masked += text.slice(position, from) + redactionMark + text.slice(from, to).replace(/[^\n]/g, '');
		position = to;
	}
	return masked + text.slice(position);
}

/** Where a guess overlaps a certain secret, the certain one alone counts, so that nothing more goes unattended. */
export function joinOverlaps(secrets: readonly Secret[]): Secret[] {
	const joined: Secret[] = [];
	for (const secret of secrets.toSorted((a, b) => a.from - b.from)) {
		const last = joined.at(-1);
		if (!last || secret.from >= last.to) joined.push(secret);
		else if (secret.isCertain === last.isCertain)
			joined[joined.length - 1] = {...last, to: Math.max(last.to, secret.to)};
		else if (secret.isCertain) joined.splice(-1, 1, secret);
	}
	return joined;
}

function findKnownSecrets(text: string): Match[] {
	for (const search of waitingSearches.splice(0)) search();
	return knownValues.findCopies(text);
}

function findCandidates(text: string): Secret[] {
	const tokens = findVendorTokens(text).map(match => ({...match, isCertain: hasRandomTail(textOf(text, match))}));
	return [...tokens, ...[...findByPosition(text), ...findLabelled(text)].map(asUncertain)];
}

function asUncertain(match: Match): Secret {
	return {...match, isCertain: false};
}

function findLabelled(text: string): Match[] {
	const labels = findLabels(text);
	if (labels.length === 0) return [];
	return [
		...labels.flatMap(label => findAssigned(text, label)),
		...findInTables(text, labels),
		...findInProse(text, labels),
	];
}

function hasRandomTail(token: string): boolean {
	const tail = token.replace(/^(?:[a-z]+[_-]){1,3}/, '');
	// Where all letters are capitals, words cannot be told apart, and only a filler shows.
	return (
		token.startsWith('-----') || looksRandom(tail) || (/^[A-Z\d]+$/.test(tail) && new Set(tail).size >= tail.length / 2)
	);
}
