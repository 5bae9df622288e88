import type {Token} from '../../language/tokens.ts';

/** The ways in which two claims cannot both be true. */
export const contradictions = ['value', 'number', 'negation', 'opposite', 'swap'] as const;

/** `scope`, `series` and `many` leave both true. `modal` changes the force. `wording` may or may not be a change. */
export type ContrastKind = (typeof contradictions)[number] | 'scope' | 'series' | 'many' | 'modal' | 'wording';

/** How two matching clauses differ, and in which words. */
export type Contrast = {readonly kind: ContrastKind; readonly a: readonly Token[]; readonly b: readonly Token[]};

/** Whether two claims differ in a way that leaves both true. */
export function leavesBothTrue(contrast: Contrast | undefined): boolean {
	return contrast?.kind === 'scope' || contrast?.kind === 'series' || contrast?.kind === 'many';
}
