import {hasId, hasKind, type Token} from '../../language/tokens.ts';
import {type Alignment, commonEnds, type Slot} from '../claims/alignment.ts';
import {termsOf} from '../statements.ts';
import {contrasts} from '../thresholds.ts';

/** The one place where two clauses differ, if each has a name there: "the Bank of the West" against "Ludwig van Beethoven". */
export function findNameSlot({a, b}: Alignment): Slot | undefined {
	let {start, end} = commonEnds(a, b);
	// Words that both names have, as "University of" and "Party" may be, are part of them.
	while (isCapitalised(a[start - 1]) && start > 1) start--;
	if (a[start - 1]?.text === 'of' && a[start - 2]?.kind === 'name') start -= 2;
	while (end > 0 && a.at(-end)?.kind === 'name') end--;

	const [mine = [], theirs = []] = [a, b].map(tokens => withoutArticle(tokens.slice(start, tokens.length - end)));
	const isPreposition = ({kind}: Token): boolean => kind === 'in' || kind === 'for';
	// With a verb or a preposition in common, they are two phrases that each differ twice.
	const arePhrases =
		(mine.some(isPreposition) && theirs.some(isPreposition)) ||
		mine.some(token => token.isTerm && !isCapitalised(token) && hasId(theirs, token.id));
	// After "the sport of" or "the music is", a name may be in lower case.
	const endsInValue = end === 0 && (a[start - 1]?.text === 'of' || a[start - 1]?.text === 'is');
	const isNamed = endsInValue || [...mine, ...theirs].some(isCapitalised);
	if (!isNamed || arePhrases || !couldBeName(mine) || !couldBeName(theirs)) return undefined;
	return {
		a: termsOf(mine),
		b: termsOf(theirs),
		before: a.slice(0, start),
		after: a.slice(a.length - end),
		isMinimal: true,
	};
}

function couldBeName(tokens: readonly Token[]): boolean {
	const lowerCase = tokens.filter(token => token.isTerm && !isCapitalised(token));
	const isOfOneKind = lowerCase.length === tokens.length || (isCapitalised(tokens[0]) && isCapitalised(tokens.at(-1)));
	return (
		tokens.length > 0 &&
		tokens.length <= contrasts.maxNameTokens &&
		lowerCase.length <= contrasts.maxLowerCaseInName &&
		(isOfOneKind || tokens.every(({isTerm, text}) => isTerm || text === 'of')) &&
		tokens.every(token => token.isTerm || hasKind([token], 'other', 'the', 'a', 'and', 'in', 'for', 'from'))
	);
}

function withoutArticle(tokens: readonly Token[]): readonly Token[] {
	return tokens[0]?.kind === 'the' ? tokens.slice(1) : tokens;
}

function isCapitalised(token: Token | undefined): boolean {
	return token?.isTerm === true && /^\p{Lu}/u.test(token.text);
}
