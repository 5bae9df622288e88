import {type Alignment, slotsOf} from '../claims/alignment.ts';
import {contrasts} from '../thresholds.ts';
import type {Contrast} from './contrast.ts';
import {findModalChange, findNegationChange} from './negation.ts';
import {findNumberChange} from './number.ts';
import {findOpposites} from './opposite.ts';
import {findSignChange} from './signs.ts';
import {findSwappedRoles} from './swap.ts';
import {findValueChange} from './value.ts';

/** How two matching clauses differ, or nothing if they agree. The tests are in order of certainty. */
export function findContrast(alignment: Alignment): Contrast | undefined {
	const slots = alignment.onlyA.length > 0 && alignment.onlyB.length > 0 ? slotsOf(alignment) : [];
	const contrast =
		findSwappedRoles(alignment) ??
		findOpposites(alignment, slots) ??
		findNumberChange(alignment, slots) ??
		findNegationChange(alignment, slots) ??
		findValueChange(alignment, slots);
	if (contrast && (contrast.kind !== 'wording' || alignment.overlap < contrasts.minOverlapForModals)) return contrast;
	return findModalChange(alignment) ?? contrast ?? findSignChange(alignment);
}
