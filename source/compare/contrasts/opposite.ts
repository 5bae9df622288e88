import {findOppositePair} from '../../language/thesaurus.ts';
import {hasKind, isLiteral, type Token} from '../../language/tokens.ts';
import {type Alignment, hasRivalModifiers, type Slot} from '../claims/alignment.ts';
import {contrasts} from '../thresholds.ts';
import type {Contrast} from './contrast.ts';
import {isNegated, isSubject} from './roles.ts';

/** "Enabled" against "disabled", with the rest the same. */
export function findOpposites(alignment: Alignment, slots: readonly Slot[]): Contrast | undefined {
	const {a, b, onlyA, onlyB, shared} = alignment;
	const ownA = [...onlyA, ...extraOn(a, b)];
	const ownB = [...onlyB, ...extraOn(b, a)];
	const [word, opposite] = findOppositePair(ownA, ownB) ?? [];
	if (!word || !opposite) return undefined;

	const words = {a: [word], b: [opposite]};
	if (isNegated(a, b, word) !== isNegated(b, a, opposite)) return {kind: 'wording', ...words};
	const restA = onlyA.filter(token => token !== word);
	const restB = onlyB.filter(token => token !== opposite);
	const slot = slots.find(({a: own}) => own.includes(word));
	const others = slots.filter(other => other !== slot);
	// "Internal builds are signed" and "external builds are signed" are about two things.
	const namesItsSubject =
		slot && isSubject(slot) && slot.after[0]?.isTerm && (hasKind(slot.after, 'is') || slot.before.length > 0);
	const differsElsewhere =
		others.some(({isMinimal}) => isMinimal) ||
		hasRivalModifiers(alignment, [word, opposite]) ||
		(restA.some(isLiteral) && restB.some(isLiteral));
	if (differsElsewhere || namesItsSubject) return {kind: 'scope', ...words};
	const isRestAlike = others.length === 0 && restA.length + restB.length <= shared * contrasts.maxUnsharedForOpposites;
	return {kind: isRestAlike ? 'opposite' : 'wording', ...words};
}

/** "On" is a function word, except where it stands against "off". */
function extraOn(tokens: readonly Token[], other: readonly Token[]): Token[] {
	const ons = (words: readonly Token[]): Token[] =>
		words.filter(({text}) => text.length === 2 && text.toLowerCase() === 'on');
	return ons(tokens).slice(ons(other).length);
}
