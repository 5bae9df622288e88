import {type Alignment, slotsOf} from '../claims/alignment.ts';
import type {Contrast} from './contrast.ts';
import {changedNumber} from './number.ts';
import {oppositeWords} from './opposite.ts';
import {changedForce, changedPolarity} from './polarity.ts';
import {changedMarks} from './qualifiers.ts';
import {swappedRoles} from './swap.ts';
import {changedValue} from './value.ts';

/** How two matching clauses differ, or nothing if they agree. The tests are in order of certainty. */
export function contrastOf(alignment: Alignment): Contrast | undefined {
	const slots = alignment.onlyA.length > 0 && alignment.onlyB.length > 0 ? slotsOf(alignment) : [];
	const contrast =
		swappedRoles(alignment) ??
		oppositeWords(alignment, slots) ??
		changedNumber(alignment, slots) ??
		changedPolarity(alignment, slots) ??
		changedValue(alignment, slots);
	if (contrast && (contrast.kind !== 'wording' || alignment.match < 0.75)) return contrast;
	return changedForce(alignment) ?? (contrast ? undefined : changedMarks(alignment)) ?? contrast;
}
