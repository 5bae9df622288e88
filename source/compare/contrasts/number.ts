import {belongsTo, hasId, isLiteral, type Token} from '../../language/tokens.ts';
import {anyOf} from '../../language/word-lists.ts';
import {type Alignment, hasRivalModifiers, type Slot} from '../claims/alignment.ts';
import {describesPastEvent, isDate} from '../claims/scope.ts';
import {contrasts} from '../thresholds.ts';
import type {Contrast} from './contrast.ts';
import {isNegated, isOneAmongMany, isSubject} from './roles.ts';

const weekday = new RegExp(`^${anyOf('weekdays')}s?$`);

export function isWeekday({text}: Token): boolean {
	return weekday.test(text);
}

/** A changed number, unit or date, as against a number that belongs to something else. */
export function findNumberChange(alignment: Alignment, slots: readonly Slot[]): Contrast | undefined {
	const {a, b, onlyA, onlyB, shared} = alignment;
	const numbersA = onlyA.filter(isQuantity);
	const numbersB = onlyB.filter(isQuantity);
	if (numbersA.length === 0 || numbersB.length === 0) return undefined;
	const words = {a: numbersA, b: numbersB};
	const restA = onlyA.filter(token => !isQuantity(token));
	const restB = onlyB.filter(token => !isQuantity(token));
	const numberSlots = slots.filter(holdsQuantity);
	const wordSlots = slots.filter(slot => !holdsQuantity(slot));

	// In "Room 12 seats 8" and "Room 14 seats 20" the first number is a name.
	const [first] = numberSlots;
	const namesItsSubject = first && numberSlots.length > 1 && (isSubject(first) || first.before.length === 1);
	if (describesPastEvent(a) || describesPastEvent(b) || namesItsSubject) return {kind: 'series', ...words};
	const differsElsewhere =
		wordSlots.some(({isMinimal}) => isMinimal) ||
		hasRivalModifiers(alignment, []) ||
		numberSlots.some(namesTwoThings) ||
		(restA.some(isLiteral) && restB.some(isLiteral));
	if (differsElsewhere) return {kind: 'scope', ...words};
	const isListed = numberSlots.some(
		({before, after}) => before.at(-1)?.kind === 'name' && !after[0]?.isTerm && isOneAmongMany(before, after),
	);
	if (isListed || isNegated(a, b) !== isNegated(b, a) || (isNegated(a, b) && numbersA.every(isWeekday)))
		return {kind: 'many', ...words};

	const isReworded = restA.length + restB.length > 0;
	const isSameMeasure = !isReworded || numbersA.some(x => numbersB.some(y => measuresTheSame(x, a, y, b)));
	const isSameTopic = shared / (shared + Math.min(restA.length, restB.length)) >= contrasts.minTopicShareForNumbers;
	return {kind: isSameMeasure && isSameTopic ? 'number' : 'wording', ...words};
}

/** Each number follows a word of its own, as in "metformin 500 mg" and "lisinopril 10 mg". */
function namesTwoThings({a, b, isMinimal}: Slot): boolean {
	return isMinimal && [a, b].every(([word, number]) => word && !isQuantity(word) && number?.kind === 'number');
}

function holdsQuantity({a, b}: Slot): boolean {
	return a.some(isQuantity) || b.some(isQuantity);
}

function isQuantity(token: Token): boolean {
	return token.kind === 'number' || isUnit(token) || isDate(token) || isWeekday(token);
}

/** Two numbers measure the same thing when they have one shape, and a unit or another neighbour in common. */
function measuresTheSame(x: Token, inA: readonly Token[], y: Token, inB: readonly Token[]): boolean {
	if (isWeekday(x) && isWeekday(y)) return true;
	if (x.kind !== 'number' || y.kind !== 'number' || isTime(x) !== isTime(y) || isDate(x) !== isDate(y)) return false;
	const nearX = neighboursOf(x, inA);
	const nearY = neighboursOf(y, inB);
	const suffix = ({key}: Token): string => key.replace(/^[\d.,:+-]+/, '');
	const haveUnits = nearX.some(isUnit) && nearY.some(isUnit);
	return (
		isTime(x) ||
		isDate(x) ||
		haveUnits ||
		(suffix(x) !== '' && suffix(x) === suffix(y)) ||
		nearX.some(({id}) => hasId(nearY, id))
	);
}

function isUnit(token: Token): boolean {
	return belongsTo(token, 'units');
}

function isTime({key}: Token): boolean {
	return /^\d\d?(:\d\d|[ap]m)/.test(key);
}

function neighboursOf(token: Token, tokens: readonly Token[]): Token[] {
	const index = tokens.indexOf(token);
	const before = tokens.slice(0, index).findLast(({kind}) => kind !== 'is' && kind !== 'to' && kind !== 'in');
	return [before, tokens[index + 1]]
		.filter(next => next !== undefined)
		.filter(next => next.isTerm || next.kind === 'symbol');
}
