import {type ClaimMatch, contradicts} from '../compare/claims/compare-claims.ts';
import {covers} from '../compare/claims/cover.ts';
import {Matching} from '../compare/claims/match-claims.ts';
import {isAssertion, keysOf, type Statement, statementsOf, termsOf} from '../compare/statements.ts';
import {isLiteral, type Token, type TokenKind} from '../language/tokens.ts';
import {defaultFormat} from '../note/encoding.ts';
import {Note} from '../note/note.ts';
import {groupBy, maxBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import type {Page} from './fetched.ts';

/** What a page says about one claim. `passage` is the page's sentence. */
export type Verdict = {
	readonly kind: 'supported' | 'changed';
	readonly statement: Statement;
	readonly passage: Statement;
	readonly url: string;
	/** For a change: the words that differ, in the claim and in the passage. */
	readonly was: readonly Token[];
	readonly now: readonly Token[];
};

type Match = ClaimMatch & {readonly a: Statement; readonly b: Statement};

/** A passage that differs from a claim in one of these does not say the same, however many words they share. */
const qualifiers: readonly TokenKind[] = ['negation', 'was', 'will', 'if', 'only', 'may'];
const minShareOfWords = 0.75;

/** A claim that the page is silent on, or of two minds about, gets no verdict. */
export function verdictsOf(statements: readonly Statement[], page: Page): Verdict[] {
	const passages = passagesOf(page);
	const matches = groupBy(new Matching(statements, passages).matches, ({a}) => a);
	return statements.flatMap((statement): Verdict[] => {
		const own = matches.get(statement) ?? [];
		const support = own.find(agrees)?.b ?? passages.find(({claim}) => claim.text === statement.claim.text);
		const against = own.filter(contradicts);
		const closest = maxBy(against, ({closeness}) => closeness);
		const rivals = against.filter(({closeness}) => closeness === closest?.closeness);
		const base = {statement, url: page.url};

		if (support) {
			const isDisputed = against.some(match => isRestatement(match) && match.b !== support);
			return isDisputed ? [] : [{...base, kind: 'supported', passage: support, was: [], now: []}];
		}
		if (!closest?.contrast || new Set(rivals.map(newValueOf)).size > 1) return [];
		return [{...base, kind: 'changed', passage: closest.b, was: closest.contrast.a, now: closest.contrast.b}];
	});
}

const passagesOf = memoize(({url, text}: Page): Statement[] => {
	const page = new Note({path: url, origin: url, role: 'document', text, format: defaultFormat, mtime: 0});
	return statementsOf(page).filter(isAssertion);
});

function agrees(match: Match): boolean {
	const {a: claim, b: passage, contrast} = match;
	if (contrast && contrast.kind !== 'wording') return false;
	// "500 a minute, up from 100 a minute" has every word of the old claim, in order.
	if (numbersBefore(claim, passage)) return false;
	if (covers(passage, claim)) return true;
	const said = keysOf(passage.tokens);
	const terms = termsOf(claim.tokens);
	const unsaid = terms.filter(({key}) => !said.has(key));
	const has = ({tokens}: Statement, kind: TokenKind): boolean => tokens.some(token => token.kind === kind);
	return (
		!contrast &&
		!unsaid.some(isLiteral) &&
		unsaid.length <= terms.length * (1 - minShareOfWords) &&
		qualifiers.every(kind => has(claim, kind) === has(passage, kind))
	);
}

/** Whether the passage gives another number for the same unit before it gives the claim's. */
function numbersBefore({tokens: claim}: Statement, {tokens: passage}: Statement): boolean {
	const known = keysOf(claim);
	return claim.some((token, index) => {
		if (token.kind !== 'number') return false;
		const unit = claim[index + 1];
		const first = passage.find(
			(other, place) => other.kind === 'number' && (!unit?.isTerm || passage[place + 1]?.key === unit.key),
		);
		return first !== undefined && !known.has(first.key);
	});
}

/** Word for word the same, but for the value. */
function isRestatement({shared, closeness, contrast}: Match): boolean {
	return closeness >= (2 * shared) / (2 * shared + (contrast?.a.length ?? 0) + (contrast?.b.length ?? 0));
}

function newValueOf({contrast}: Match): string {
	return contrast?.b.map(({key}) => key).join(' ') ?? '';
}
