// The small words and signs that decide what a sentence says, though they name nothing.
import type {Token, TokenKind} from '../../language/tokens.ts';
import {anyOf} from '../../language/word-lists.ts';

const qualifiers = new Set<TokenKind>(['negation', 'must', 'should', 'may', 'only', 'if', 'or', 'was', 'will']);

/** Struck-out text is as good as hedged. */
const hedge = new RegExp(`^(?:~~|${anyOf('hedges')})$`, 'i');

/** Each qualifier with the word that it governs, so that moving a "not" or an "only" counts as a change. */
export function qualifierKey(tokens: readonly Token[], ignored: readonly TokenKind[] = []): string {
	const found: string[] = [];
	let waiting = '';
	for (const token of tokens) {
		if (ignored.includes(token.kind)) continue;
		if (token.kind === 'if') waiting += /^when/i.test(token.text) ? 'if' : token.text.toLowerCase();
		else if (qualifiers.has(token.kind) || hedge.test(token.text)) waiting += token.key;
		else if (token.isTerm && waiting !== '') {
			found.push(waiting + token.key);
			waiting = '';
		}
	}
	return `${found.join(' ')} ${waiting}`;
}

/** "To" and "from" with the word that each points at. */
export function directionsOf(tokens: readonly Token[]): Map<number, TokenKind> {
	const directions = new Map<number, TokenKind>();
	for (const [index, {kind}] of tokens.entries()) {
		const target = kind === 'to' || kind === 'from' ? tokens.slice(index + 1).find(({isTerm}) => isTerm) : undefined;
		if (target) directions.set(target.id, kind);
	}
	return directions;
}
