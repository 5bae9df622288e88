import {belongsTo, isLiteral, type Token} from '../../language/tokens.ts';
import {type Alignment, hasRivalModifiers, type Slot} from '../claims/alignment.ts';
import {isOriginVerb, isRecord} from '../claims/separation.ts';
import type {Contrast, ContrastKind} from './contrast.ts';
import {slotOfNames} from './names.ts';
import {expectsValue, hasKind, isOneAmongMany, isSubject, markerBefore} from './roles.ts';

/** A run of one side's own words that stands where a value does. */
type Value = {readonly words: readonly Token[]; readonly before: readonly Token[]; readonly after: readonly Token[]};

/** "Deploy to ECS" against "deploy to Vercel", as against a second subject, a second item of a list, or a rewording. */
export function changedValue(alignment: Alignment, slots: readonly Slot[]): Contrast | undefined {
	const {onlyA, onlyB} = alignment;
	if (onlyA.length === 0 || onlyB.length === 0) return undefined;
	const names = slotOfNames(alignment);
	if (names) return {kind: kindOfSlot(names, alignment), a: names.a, b: names.b};
	const [slot, ...others] = slots;
	const isAllThatDiffers =
		slot &&
		others.length === 0 &&
		Math.max(slot.a.length, slot.b.length) <= 3 &&
		onlyA.length + onlyB.length <= slot.a.length + slot.b.length + 1;
	if (isAllThatDiffers && slot.isTight) return {kind: kindOfSlot(slot, alignment), a: slot.a, b: slot.b};

	const tight = slots.filter(({isTight}) => isTight);
	const named = [...onlyA, ...onlyB].filter(isNamed);
	if (tight.length > 1 || (tight.length > 0 && hasRivalModifiers(alignment, named)))
		return {kind: 'scope', a: onlyA, b: onlyB};
	return rewordedValue(alignment) ?? {kind: 'wording', a: onlyA, b: onlyB};
}

/** The clauses are word for word the same, but for one slot. */
function kindOfSlot(slot: Slot, alignment: Alignment): ContrastKind {
	const {before, after} = slot;
	const hasName = [...slot.a, ...slot.b].some(isNamed);
	if (isRecord(alignment.a) || isRecord(alignment.b)) return hasName ? 'series' : 'wording';
	if (isSubject(slot)) return kindOfSubject(slot, alignment);
	const marker = markerBefore(before);
	if (marker?.kind === 'for') return 'scope';
	if (leavesRoomForMore(alignment) || isOneAmongMany(before, after) || !areOfOneSort(slot.a, slot.b)) return 'many';
	// Where the verb comes last, no word before a slot marks it as a value.
	const isUnmarked =
		alignment.shared >= 4 && slot.a.length + slot.b.length === 2 && /^[\u3040-\ud7af]/.test(slot.a[0]?.text ?? '');
	if (isUnmarked) return isShortForm(slot) ? 'wording' : 'value';
	// Another verb is most often a synonym. Another object is a second thing.
	const isObject = after.length === 0 || before.at(-1)?.kind === 'the';
	if (!expectsValue(before)) return hasName || isObject ? 'many' : 'wording';

	// "Uses Redis" leaves room for Postgres. "Uses Redis for sessions" does not.
	const hasPurpose = after.some(({isTerm}) => isTerm) || alignment.shared >= 3;
	if (marker?.kind === 'use' && !hasPurpose) return 'many';
	if (!hasName && marker?.kind === 'is' && /(ed|ing)$/.test(slot.a[0]?.text ?? '')) return 'wording';
	return hasName || marker?.text === 'of' || slot.a.length + slot.b.length <= (marker?.kind === 'is' ? 4 : 3)
		? 'value'
		: 'many';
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
	if (isTheOnlyOne && [...a, ...b].some(isNamed) && !leavesRoomForMore(alignment)) return 'value';
	const opensCommand =
		before.length === 0 && a.length === 1 && a[0]?.kind === 'word' && verb?.kind !== 'is' && !verb?.text.endsWith('s');
	return opensCommand ? 'wording' : 'scope';
}

/** The clauses are worded differently, so each must put a value of its own in a place for one, and a name must be among them. */
function rewordedValue(alignment: Alignment): Contrast | undefined {
	const {a, b, onlyA, onlyB, shared} = alignment;
	const mine = valueIn(a, onlyA);
	const theirs = valueIn(b, onlyB);
	if (!mine || !theirs || shared < 3 || isRecord(a) || isRecord(b)) return undefined;
	const words = {a: mine.words, b: theirs.words};
	const rests = [onlyA.length - mine.words.length, onlyB.length - theirs.words.length];
	const named = [mine, theirs].filter(value => value.words.some(isProperName)).length;
	const isSameTopic =
		named === 2
			? Math.min(...rests) <= shared / 3 && Math.max(...rests) <= shared
			: named === 1 && Math.max(...rests) === 0;
	if (
		!isSameTopic ||
		!areOfOneSort(mine.words, theirs.words) ||
		hasRivalModifiers(alignment, [...mine.words, ...theirs.words])
	)
		return undefined;
	const isListed =
		leavesRoomForMore(alignment) || [mine, theirs].some(({before, after}) => isOneAmongMany(before, after));
	const isPlaced = [mine, theirs].filter(({before}) => expectsValue(before)).length >= 3 - named;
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
function leavesRoomForMore({a, b}: Alignment): boolean {
	return hasKind([...a, ...b], 'also', 'may', 'negation');
}

/** A path says where something is kept and a name what it runs on, so the two are no rivals. */
function areOfOneSort(a: readonly Token[], b: readonly Token[]): boolean {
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
