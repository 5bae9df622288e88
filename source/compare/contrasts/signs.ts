import type {Token} from '../../language/tokens.ts';
import type {Alignment} from '../claims/alignment.ts';
import {directionsOf, qualifierKey} from '../claims/qualifiers.ts';
import {contrasts} from '../thresholds.ts';
import type {Contrast} from './contrast.ts';

/** The terms agree, and a sign, a direction, a letter's case or a qualifier does not. */
export function findSignChange({a, b, onlyA, onlyB, shared}: Alignment): Contrast | undefined {
	if (onlyA.length + onlyB.length > Math.max(1, shared * contrasts.maxUnsharedForSigns)) return undefined;
	const signs = {a: ownSigns(a, b), b: ownSigns(b, a)};
	if (signs.a.length > 0 && signs.b.length > 0)
		return {kind: [...signs.a, ...signs.b].some(({text}) => text.startsWith('[')) ? 'modal' : 'opposite', ...signs};

	const mine = directionsOf(a);
	const theirs = directionsOf(b);
	const reversed = a.filter(({id}) => mine.has(id) && theirs.has(id) && mine.get(id) !== theirs.get(id));
	if (reversed.length > 0) return {kind: 'swap', a: reversed, b: reversed};

	// A bare command is as strong as "must", and a reason that one side adds may have qualifiers of its own.
	const sharedPart = (tokens: readonly Token[], own: readonly Token[]): readonly Token[] => {
		const last = tokens.findLastIndex(token => token.isTerm && !own.includes(token));
		return own.some(token => tokens.indexOf(token) > last) ? tokens.slice(0, last + 1) : tokens;
	};
	const first = qualifierKey(sharedPart(a, onlyA), ['must', 'should']);
	const second = qualifierKey(sharedPart(b, onlyB), ['must', 'should']);
	return first === second ? undefined : {kind: 'modal', a: onlyA, b: onlyB};
}

/** Symbols, and code spans that differ only in case. A table's bars are layout. */
function ownSigns(tokens: readonly Token[], other: readonly Token[]): Token[] {
	const isRecased = (token: Token): boolean =>
		token.kind === 'code' && other.some(({id, kind}) => id === token.id && kind === 'code');
	return tokens.filter(
		token =>
			((token.kind === 'symbol' && token.text !== '|') || isRecased(token)) &&
			!other.some(({text}) => text === token.text),
	);
}
