// What part a word plays, told from the function words around it rather than by parsing.

import {stemOfWord} from '../../language/stems.ts';
import type {Token} from '../../language/tokens.ts';
import {belongsTo, hasKind} from '../../language/tokens.ts';
import {anyOf, entriesOf, exactPattern} from '../../language/word-lists.ts';
import type {Slot} from '../claims/alignment.ts';
import {contrasts} from '../thresholds.ts';

const valueMarker = new RegExp(`^(?:[:=|]|${anyOf('valueMarkers')})$`, 'i');
const negationAdverb = exactPattern('negationAdverbs', '');
const contrastingNegation = exactPattern('contrastingNegations');
const generalSubject = exactPattern('generalSubjects');
const comparison = exactPattern('comparisons');

/** Each as its verb's stem and its preposition. */
const manyValuedPhrasalVerbs = new Set(
	entriesOf('manyValuedPhrasalVerbs').map(phrase => phrase.replace(/^\S+/, verb => stemOfWord(verb, 'en'))),
);

/** Whether a slot says what the clause is about, as against what is said of it. */
export function isSubject({before, after}: Slot): boolean {
	if (before.every(({kind}) => kind === 'the' || kind === 'a' || kind === 'symbol')) return true;
	const opensWithPhrase = ['in', 'for', 'if'].includes(before[0]?.kind ?? '') && !hasKind(before, 'comma');
	const verbFollows =
		belongsTo(after[0], 'exclusiveVerbs') || hasKind(after.filter(({isTerm}) => !isTerm).slice(0, 1), 'is', 'was');
	return !hasKind(before, 'is', 'was', 'use', 'must', 'should') && (opensWithPhrase || verbFollows);
}

/** The word before a value, passing over articles and capitalised words that are part of the same name. */
export function markerBefore(before: readonly Token[]): Token | undefined {
	return before.findLast(({kind}) => kind !== 'the' && kind !== 'name' && kind !== 'always');
}

/** Whether what comes next is a value: after "is", "on", "to", "uses", a colon and the like. */
export function expectsValue(before: readonly Token[]): boolean {
	const marker = markerBefore(before);
	if (marker?.text === 'of') {
		// "In the city of Lima" is "in Lima".
		const noun = before.lastIndexOf(marker) - 1;
		const outer = before.slice(0, noun);
		const isApposition = outer.at(-1)?.kind === 'the' && hasKind(outer.slice(-2, -1), 'in', 'to', 'by', 'from');
		return isApposition || isSingleValued(before);
	}
	return (
		marker !== undefined && (hasKind([marker], 'is', 'in', 'to', 'by', 'from', 'use') || valueMarker.test(marker.text))
	);
}

function isSingleValued(before: readonly Token[]): boolean {
	const words = before.filter(({kind}) => kind !== 'the');
	return words.at(-1)?.text === 'of' && belongsTo(words.at(-2), 'singleValuedNouns');
}

/** "We" or "user", as against a word for one thing. */
export function isGeneralSubject(token: Token | undefined): boolean {
	return generalSubject.test(token?.text ?? '');
}

export function isManyValuedVerb(token: Token): boolean {
	return belongsTo(token, 'manyValuedVerbs');
}

/** Whether a value is one among many, as in "speaks Dutch" or "is a reviewer". */
export function isOneAmongMany(before: readonly Token[], after: readonly Token[]): boolean {
	const marker = markerBefore(before);
	if (isSingleValued(before)) return false;
	if (before.at(-1)?.kind === 'a' && before.at(-2)?.kind !== 'in') return true;
	if (marker?.kind === 'use' && after[0]?.text === 'as' && after[1]?.kind === 'a') return true;
	// A daughter named Mia, a job called Sweep.
	if (marker?.isTerm && marker.text.endsWith('ed') && before[before.lastIndexOf(marker) - 2]?.kind === 'a') return true;
	const verb = before.slice(0, marker ? before.lastIndexOf(marker) : 0).at(-1);
	if (verb && marker && manyValuedPhrasalVerbs.has(`${verb.key} ${marker.text}`)) return true;
	// Japanese and Korean put the verb last.
	const finalVerb = after.filter(({isTerm, text}) => isTerm && /[\u3040-\ud7af]/.test(text)).slice(0, 1);
	if (finalVerb.some(isManyValuedVerb)) return true;
	const verbs = before.filter(({isTerm}) => isTerm).slice(-contrasts.maxVerbDistance);
	const listensOnPort = verbs.some(({key}) => key === 'listen') && before.some(({text}) => text === 'on');
	const isStated = marker?.kind === 'by' || marker?.kind === 'is' || marker?.kind === 'use';
	return !listensOnPort && !isStated && verbs.some(isManyValuedVerb);
}

/** Whether a negation falls on what both sides talk about. The one in "use pnpm, not npm" falls on npm alone. */
export function isNegated(tokens: readonly Token[], other: readonly Token[], alsoOn?: Token): boolean {
	return tokens.some((token, index) => {
		const isAnswer = index === 0 && tokens[1]?.kind === 'comma';
		if (token.kind !== 'negation' || isAnswer) return false;
		const governed = tokens.slice(index + 1).find(next => next.isTerm && !negationAdverb.test(next.text));
		const isContrast = contrastingNegation.test(token.text) || tokens[index - 1]?.kind === 'comma';
		const fallsOnVerb = !isContrast && index < tokens.length * contrasts.verbPosition;
		// "Tabs over spaces" sets spaces aside just as "tabs instead of spaces" does.
		const isAsserted = ({id}: Token, place: number): boolean =>
			id === governed?.id && !(isContrast && comparison.test(other[place - 1]?.text ?? ''));
		return !governed || governed === alsoOn || fallsOnVerb || other.some(isAsserted);
	});
}
