import {belongsTo, hasKind, isLiteral, type Token} from '../../language/tokens.ts';
import {type Alignment, hasRivalModifiers, type Slot} from '../claims/alignment.ts';
import {describesPastEvent, isOriginVerb} from '../claims/scope.ts';
import {contrasts} from '../thresholds.ts';
import type {Contrast, ContrastKind} from './contrast.ts';
import {findNameSlot} from './names.ts';
import {expectsValue, isOneAmongMany, isSubject, markerBefore} from './roles.ts';

/** A run of one side's own words that stands where a value does. */
type Value = {readonly words: readonly Token[]; readonly before: readonly Token[]; readonly after: readonly Token[]};

/** "Deploy to ECS" against "deploy to Vercel", as against a second subject, a second item of a list, or a rewording. */
export function findValueChange(alignment: Alignment, slots: readonly Slot[]): Contrast | undefined {
	const {onlyA, onlyB} = alignment;
	if (onlyA.length === 0 || onlyB.length === 0) return undefined;
	const names = findNameSlot(alignment);
	if (names) return {kind: kindOfSlot(names, alignment), a: names.a, b: names.b};
	const [slot, ...others] = slots;
	const isAllThatDiffers =
		slot &&
		others.length === 0 &&
		Math.max(slot.a.length, slot.b.length) <= contrasts.maxValueTerms &&
		onlyA.length + onlyB.length <= slot.a.length + slot.b.length + 1;
	if (isAllThatDiffers && slot.isMinimal) return {kind: kindOfSlot(slot, alignment), a: slot.a, b: slot.b};

	const tight = slots.filter(({isMinimal}) => isMinimal);
	const named = [...onlyA, ...onlyB].filter(isNamed);
	if (tight.length > 1 || (tight.length > 0 && hasRivalModifiers(alignment, named)))
		return {kind: 'scope', a: onlyA, b: onlyB};
	return findRewordedValue(alignment) ?? {kind: 'wording', a: onlyA, b: onlyB};
}

/** The clauses are word for word the same, but for one slot. */
function kindOfSlot(slot: Slot, alignment: Alignment): ContrastKind {
	const {before, after} = slot;
	const hasName = [...slot.a, ...slot.b].some(isNamed);
	if (describesPastEvent(alignment.a) || describesPastEvent(alignment.b)) return hasName ? 'series' : 'wording';
	if (isSubject(slot)) return kindOfSubject(slot, alignment);
	const marker = markerBefore(before);
	if (marker?.kind === 'for') return 'scope';
	if (allowsSecondValue(alignment) || isOneAmongMany(before, after) || !areSameType(slot.a, slot.b)) return 'many';
	// Where the verb comes last, no word before a slot marks it as a value.
	const areSingleWords = slot.a.length + slot.b.length === 2;
	const isCjk = /^[\u3040-\ud7af]/.test(slot.a[0]?.text ?? '');
	const isUnmarked = isCjk && areSingleWords && alignment.shared >= contrasts.minSharedIfUnmarked;
	if (isUnmarked) return isShortForm(slot) ? 'wording' : 'value';
	// Another verb is most often a synonym. Another object is a second thing.
	const isObject = after.length === 0 || before.at(-1)?.kind === 'the';
	if (!expectsValue(before)) return hasName || isObject ? 'many' : 'wording';

	// "Uses Redis" leaves room for Postgres. "Uses Redis for sessions" does not.
	const hasPurpose = after.some(({isTerm}) => isTerm) || alignment.shared >= contrasts.minSharedForPurpose;
	if (marker?.kind === 'use' && !hasPurpose) return 'many';
	if (!hasName && marker?.kind === 'is' && /(ed|ing)$/.test(slot.a[0]?.text ?? '')) return 'wording';
	if (hasName || marker?.text === 'of') return 'value';
	const maxTerms = marker?.kind === 'is' ? contrasts.maxPlainValueTermsAfterIs : contrasts.maxPlainValueTerms;
	return slot.a.length + slot.b.length <= maxTerms ? 'value' : 'many';
}

/** One word is a part of the other, as 前 is of 之前. */
function isShortForm({a, b}: Slot): boolean {
	const [mine = '', theirs = ''] = [a[0]?.text, b[0]?.text];
	return mine.includes(theirs) || theirs.includes(mine);
}

/** Two subjects make two facts, unless the predicate has room for only one, as "owns" and "is the lead" do. */
function kindOfSubject({a, b, before, after: [verb, next]}: Slot, alignment: Alignment): ContrastKind {
	const isAuthor = verb !== undefined && isOriginVerb(verb) && (next?.kind === 'name' || next?.kind === 'word');
	const isTheOnlyOne =
		belongsTo(verb, 'exclusiveVerbs') ||
		isAuthor ||
		// In "the capital of Peru is the city of Lima" the name is only part of the subject.
		(verb?.kind === 'is' && next?.kind === 'the' && markerBefore(before) === undefined);
	if (isTheOnlyOne && [...a, ...b].some(isNamed) && !allowsSecondValue(alignment)) return 'value';
	const opensCommand =
		before.length === 0 && a.length === 1 && a[0]?.kind === 'word' && verb?.kind !== 'is' && !verb?.text.endsWith('s');
	return opensCommand ? 'wording' : 'scope';
}

/** The clauses are worded differently, so each must put a value of its own in a place for one, and a name must be among them. */
function findRewordedValue(alignment: Alignment): Contrast | undefined {
	const {a, b, onlyA, onlyB, shared} = alignment;
	const mine = valueIn(a, onlyA);
	const theirs = valueIn(b, onlyB);
	if (!mine || !theirs || shared < contrasts.minSharedIfReworded || describesPastEvent(a) || describesPastEvent(b))
		return undefined;
	const words = {a: mine.words, b: theirs.words};
	const rests = [onlyA.length - mine.words.length, onlyB.length - theirs.words.length];
	const areNames = [mine, theirs].map(value => value.words.some(isProperName));
	const areBothNames = areNames.every(Boolean);
	const isSameTopic = areBothNames
		? Math.min(...rests) <= shared * contrasts.maxUnsharedIfReworded && Math.max(...rests) <= shared
		: areNames.some(Boolean) && Math.max(...rests) === 0;
	if (!isSameTopic || !areSameType(mine.words, theirs.words)) return undefined;
	if (hasRivalModifiers(alignment, [...mine.words, ...theirs.words])) return undefined;
	const isListed =
		allowsSecondValue(alignment) || [mine, theirs].some(({before, after}) => isOneAmongMany(before, after));
	// Of two names, one in the place of a value is enough. A name and a plain word must both be in one.
	const placed = [mine, theirs].map(({before}) => expectsValue(before));
	const isPlaced = areBothNames ? placed.some(Boolean) : placed.every(Boolean);
	return isListed || !isPlaced ? undefined : {kind: 'value', ...words};
}

function valueIn(tokens: readonly Token[], own: readonly Token[]): Value | undefined {
	const isPlaced = (token: Token): boolean => expectsValue(tokens.slice(0, tokens.indexOf(token)));
	const first =
		own.find(token => isProperName(token) && isPlaced(token)) ?? own.find(isProperName) ?? own.find(isPlaced);
	if (!first) return undefined;
	const from = tokens.indexOf(first);
	const length = tokens.slice(from).findIndex(token => !own.includes(token));
	const to = length === -1 ? tokens.length : from + length;
	return {words: tokens.slice(from, to), before: tokens.slice(0, from), after: tokens.slice(to)};
}

/** "Can", "also" and a denial all allow a second value: never committing one file says nothing of another. */
function allowsSecondValue({a, b}: Alignment): boolean {
	return hasKind([...a, ...b], 'also', 'may', 'negation');
}

/** A path says where something is kept and a name what it runs on, so the two are no rivals. */
function areSameType(a: readonly Token[], b: readonly Token[]): boolean {
	const isPath = ({kind, text}: Token): boolean => kind === 'code' && text.includes('/');
	return a.some(isPath) === b.some(isPath);
}

function isNamed(token: Token): boolean {
	return isLiteral(token) || /^\p{Lu}/u.test(token.text);
}

/** A name, or a short identifier such as k6 or S3. A path or a command is a detail that a rewording may add. */
function isProperName({kind, text}: Token): boolean {
	return kind === 'name' || (kind === 'code' && /^[a-z]+\d+$/i.test(text));
}
