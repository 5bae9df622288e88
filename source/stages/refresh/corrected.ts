import {hasId, type Token} from '../../language/tokens.ts';
import {labelOf} from '../../note/claims.ts';
import {applySplices, type Splice} from '../../note/splice.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {escapeRegExp, oneLine} from '../../support/text.ts';
import type {Verdict} from '../../web/verdicts.ts';

/** A longer passage, or one with markup that would act in a note, is for the owner to word. */
const maxPassageLength = 300;

/** The claim in the owner's words with the new value in, or failing that the source's own sentence. */
export function correctedClaim(verdict: Verdict): string | undefined {
	const {text, block} = verdict.statement.claim;
	const swapped = withNewValues(text, verdict);
	const passage = oneLine(verdict.passage.claim.text);
	if (maskSecrets(passage) !== passage) return undefined;
	if (swapped !== undefined) return swapped;
	const isPlain = passage.length <= maxPassageLength && !/[[\]<>|\p{Cc}]/u.test(passage);
	// A passage that speaks of only one clause must not take the place of them all.
	const isWhole = verdict.statement.tokens.every(
		token => !token.isTerm || verdict.was.includes(token) || hasId(verdict.passage.tokens, token.id),
	);
	return isPlain && isWhole && block.kind !== 'row' && !text.includes('[') ? labelOf(text) + passage : undefined;
}

/** Swaps each old value for its new one. Nothing, unless they pair off and each old one stands in the text exactly once. */
export function withNewValues(text: string, {was, now}: Verdict): string | undefined {
	if (was.length === 0 || was.length !== now.length) return undefined;
	const splices = was.flatMap((old, index): Splice[] => {
		const [from, ...others] = placesOf(old, text);
		const fresh = now[index];
		const fits = from !== undefined && others.length === 0 && fresh?.isTerm && old.isTerm;
		return fits ? [{from, to: from + old.text.length, text: fresh.text}] : [];
	});
	return splices.length === was.length ? applySplices(text, splices) : undefined;
}

function placesOf({text: word}: Token, text: string): number[] {
	const whole = new RegExp(`(?<![\\w/]|\\d[.,])${escapeRegExp(word)}(?![\\w/]|[.,]\\d)`, 'g');
	return [...text.matchAll(whole)].map(({index}) => index);
}
