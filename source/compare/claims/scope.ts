import type {Token} from '../../language/tokens.ts';
import {belongsTo, hasKind} from '../../language/tokens.ts';
import {exactPattern} from '../../language/word-lists.ts';
import {memoize} from '../../support/memoize.ts';
import {claimMatching} from '../thresholds.ts';

/** Why two statements that look alike are about different things. */
type ScopeDifference = 'scope' | 'series';

const month = exactPattern('months', '');
const environment = exactPattern('environments');
const originVerb = exactPattern('originVerbs', '');

/** Looks for a marker of scope, date or series that each side has and the other lacks. */
export function findScopeDifference(a: readonly Token[], b: readonly Token[]): ScopeDifference | undefined {
	const mine = markersOf(a);
	const theirs = markersOf(b);
	const differ = (kind: keyof typeof mine): boolean =>
		mine[kind].some(marker => !theirs[kind].includes(marker)) &&
		theirs[kind].some(marker => !mine[kind].includes(marker));
	if (differ('environments') || differ('platforms')) return 'scope';
	return differ('places') || differ('dates') ? 'series' : undefined;
}

const markersOf = memoize((tokens: readonly Token[]) => ({
	environments: environmentsIn(tokens),
	platforms: platformsIn(tokens),
	places: placesInSeries(tokens),
	dates: eventDatesIn(tokens),
}));

export function environmentsIn(tokens: readonly Token[]): string[] {
	return tokens
		.filter(isEnvironment)
		.map(({text}) => text.toLowerCase().slice(0, claimMatching.environmentPrefixLength));
}

export function isEnvironment({text}: Token): boolean {
	return environment.test(text);
}

export function isOriginVerb({text}: Token): boolean {
	return originVerb.test(text);
}

export function isDate({text, kind}: Token): boolean {
	if (kind === 'name') return month.test(text);
	return kind === 'number' && /^(19|20)\d\d($|[-/.]\d)|^\d\d?[/.]\d\d?[/.](19|20)\d\d$/.test(text);
}

/** `#612` or `OPS-41`. */
export function isTicket({text, kind}: Token): boolean {
	return kind === 'code' && /^(#\d+|[A-Z]{1,10}-\d+)$/.test(text) && !/^(UTF|SHA|AES|ISO|RSA|GPT)-/.test(text);
}

/** Whether it tells what happened, which a later event does not make false. */
export function describesPastEvent(tokens: readonly Token[]): boolean {
	return (
		hasKind(tokens, 'was') && !hasKind(tokens, 'is', 'must', 'should', 'will') && indexOfBeginOrEndVerb(tokens) === -1
	);
}

/** Where a sentence says how a named thing began or ended, as "Ada was born in" does, or -1. */
function indexOfBeginOrEndVerb(tokens: readonly Token[]): number {
	const verb = tokens.findIndex(isOriginVerb);
	const isNamed = tokens.slice(0, Math.max(0, verb)).some(({isTerm, text}) => isTerm && /^\p{Lu}/u.test(text));
	return isNamed ? verb : -1;
}

/** A platform at the very end may be the value itself, as in "the servers run on Linux". */
function platformsIn(tokens: readonly Token[]): string[] {
	const last = tokens.at(-2)?.kind === 'for' ? undefined : tokens.at(-1);
	return tokens.filter(token => belongsTo(token, 'platforms') && token !== last).map(({key}) => key);
}

function placesInSeries(tokens: readonly Token[]): string[] {
	return tokens.flatMap((token, index) => {
		const label = tokens[index - 1];
		if (isTicket(token) || /^[QH][1-4]$/.test(token.text)) return [token.key];
		return token.kind === 'number' && label && belongsTo(label, 'seriesLabels') ? [`${label.key} ${token.key}`] : [];
	});
}

/** A date that says when, as against one that is itself the value, as in "the deadline is 2026-05-01". */
export function eventDatesIn(tokens: readonly Token[]): string[] {
	const origin = indexOfBeginOrEndVerb(tokens);
	const verb = origin === -1 ? tokens.findIndex(({kind}) => kind === 'is' || kind === 'will') : origin;
	const isTheValue = (index: number): boolean =>
		verb !== -1 &&
		verb < index &&
		!tokens
			.slice(verb, index)
			.some(token => token.kind === 'number' && !isDate(token) && Number(token.key) > claimMatching.maxDayOfMonth);
	return tokens.flatMap((token, index) => {
		if (!isDate(token) || isTheValue(index)) return [];
		const day = [tokens[index - 1], tokens[index + 1]].find(next => token.kind === 'name' && next?.kind === 'number');
		return [`${token.key} ${day?.key ?? ''}`];
	});
}
