import {diffArrays} from 'diff';
import {areSynonyms} from '../../language/thesaurus.ts';
import {hasId, type Token} from '../../language/tokens.ts';
import {memoize} from '../../support/memoize.ts';
import {claimMatching, contrasts} from '../thresholds.ts';

/** A place where each side has words of its own. `before` and `after` are the rest of the first side. */
export type Slot = {
	readonly a: readonly Token[];
	readonly b: readonly Token[];
	readonly before: readonly Token[];
	readonly after: readonly Token[];
	/** Nothing but those few words differs there, so the sentence was not merely reworded. */
	readonly isMinimal: boolean;
};

/** Two runs of words laid side by side. */
export type Alignment = {
	readonly a: readonly Token[];
	readonly b: readonly Token[];
	readonly shared: number;
	/** The share of the shorter side's terms that the other has too. */
	readonly overlap: number;
	readonly onlyA: readonly Token[];
	readonly onlyB: readonly Token[];
};

export function align(a: readonly Token[], b: readonly Token[]): Alignment {
	const termsA = distinctTerms(a);
	const termsB = distinctTerms(b);
	const ownA = termsA.filter(({id}) => !hasId(termsB, id));
	const ownB = termsB.filter(({id}) => !hasId(termsA, id));
	const onlyA = ownA.filter(token => !ownB.some(other => areSynonyms(token, other)));
	const onlyB = ownB.filter(token => !ownA.some(other => areSynonyms(token, other)));
	const shared = Math.min(termsA.length - onlyA.length, termsB.length - onlyB.length);
	return {a, b, shared, overlap: shared / Math.max(1, Math.min(termsA.length, termsB.length)), onlyA, onlyB};
}

function distinctTerms(tokens: readonly Token[]): Token[] {
	const terms: Token[] = [];
	for (const token of tokens) if (token.isTerm && !hasId(terms, token.id)) terms.push(token);
	return terms;
}

/** Where one side's own words stand in for the other's, between words that both have. */
export function slotsOf(alignment: Alignment): Slot[] {
	const {onlyA, onlyB} = alignment;
	const [a = [], b = []] = [alignment.a, alignment.b].map(tokens => tokens.filter(({kind}) => kind !== 'always'));
	const slots: Slot[] = [];
	const own = (tokens: readonly Token[], only: readonly Token[]): Token[] => tokens.filter(({id}) => hasId(only, id));
	let position = 0;
	let removed: Token[] = [];
	for (const part of diffArrays(a, b, {comparator: (x, y) => x.id === y.id})) {
		const [mine, theirs] = part.added ? [own(removed, onlyA), own(part.value, onlyB)] : [[], []];
		if (mine.length > 0 && theirs.length > 0) {
			const start = position - removed.length + removed.findIndex(token => mine.includes(token));
			const isBare = (gap: readonly Token[], words: readonly Token[]): boolean =>
				gap.every(token => words.includes(token) || ['the', 'a', 'negation', 'symbol', 'other'].includes(token.kind));
			slots.push({
				a: mine,
				b: theirs,
				before: a.slice(0, start),
				after: a.slice(position),
				isMinimal:
					isBare(removed, mine) &&
					isBare(part.value, theirs) &&
					Math.max(mine.length, theirs.length) <= contrasts.maxValueTerms,
			});
		}
		if (!part.added) position += part.value.length;
		removed = part.removed ? part.value : [];
	}
	return slots;
}

/** The parts of a sentence that each assert something, such as what stands on either side of "because". */
export const clausesOf = memoize((tokens: readonly Token[]): readonly (readonly Token[])[] => {
	const clauses: Token[][] = [[]];
	let cjkWords = 0;
	let followsComma = false;
	for (const token of tokens) {
		// Chinese and Japanese join whole clauses with a comma.
		const joinsClauses = token.text === ',' && cjkWords > claimMatching.maxCjkWordsInPhrase;
		const isBreak =
			joinsClauses || token.kind === 'stop' || token.kind === 'because' || (token.kind === 'and' && followsComma);
		if (isBreak) clauses.push([]);
		else clauses.at(-1)?.push(token);
		if (/[\u3040-\u9fff]/.test(token.text)) cjkWords++;
		followsComma = token.text === ',';
	}
	return clauses.filter(clause => clause.some(token => token.isTerm));
});

/** Whether each side has a term of its own in front of the same word: "unit tests" against "device tests". */
export function hasRivalModifiers({a, b, onlyA, onlyB}: Alignment, except: readonly Token[]): boolean {
	const modified = (tokens: readonly Token[], only: readonly Token[]): number[] =>
		tokens.flatMap((token, index) => {
			const next = tokens[index + 1];
			const isModifier = only.includes(token) && token.kind !== 'number' && !except.includes(token);
			return isModifier && next?.isTerm && next.kind !== 'number' && !only.includes(next) ? [next.id] : [];
		});
	const inB = modified(b, onlyB);
	return modified(a, onlyA).some(id => inB.includes(id));
}

/** How many words two runs share at their start, and how many more at their end. */
export function commonEnds(a: readonly Token[], b: readonly Token[]): {start: number; end: number} {
	const shorter = Math.min(a.length, b.length);
	let start = 0;
	while (start < shorter && a[start]?.id === b[start]?.id) start++;
	let end = 0;
	while (end < shorter - start && a.at(-1 - end)?.id === b.at(-1 - end)?.id) end++;
	return {start, end};
}
