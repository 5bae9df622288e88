// Two short entries that share most of their words may be one fact, or one may narrow the other.

import {compareClaims} from '../../compare/claims/compare-claims.ts';
import {personsAgree} from '../../compare/claims/cover.ts';
import {qualifierKey} from '../../compare/claims/qualifiers.ts';
import {isEnvironment} from '../../compare/claims/scope.ts';
import {type Statement, statementsOf, termsOf} from '../../compare/statements.ts';
import {holdsDisclaimer} from '../../language/disclaimers.ts';
import {belongsTo, hasKind} from '../../language/tokens.ts';
import {wordPattern} from '../../language/word-lists.ts';
import {findCovering} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';

const qualifyingWord = [wordPattern('backReferences'), wordPattern('provisional'), wordPattern('connectives')];

/** Whether what a longer entry says beside all of a shorter one may limit it or take it back. Whatever comes first may. */
export function mayNarrow(longer: Note, shorter: Note): boolean {
	if (!findCovering(longer, shorter, shorter.claims).includes(0)) return true;
	return statementsOf(longer).slice(shorter.claims.length).some(mayQualify);
}

/** Whether a sentence may limit the one before it, or take it back. */
export function mayQualify({claim, tokens}: Statement): boolean {
	return (
		holdsDisclaimer(claim.text) ||
		qualifyingWord.some(pattern => pattern.test(claim.text)) ||
		hasKind(tokens, 'only', 'if', 'was') ||
		hasKind(tokens.slice(0, 1), 'in', 'for', 'because') ||
		tokens.some(token => isEnvironment(token) || belongsTo(token, 'platforms'))
	);
}

/** Whether two sentences have the same terms in the same order, and differ in nothing that qualifies them. */
export function saySame(first: Statement, second: Statement): boolean {
	const [a, b] = [first.tokens, second.tokens];
	// Tokens show neither a question nor a source.
	const marksOf = ({claim}: Statement): string => claim.text.match(/[?？¿]|\[[^[\]]*\]/g)?.join() ?? '';
	const [mine, theirs] = [a, b].map(tokens =>
		termsOf(tokens)
			.map(({id}) => id)
			.join(),
	);
	return (
		mine === theirs &&
		marksOf(first) === marksOf(second) &&
		qualifierKey(a) === qualifierKey(b) &&
		personsAgree(a, b) &&
		personsAgree(b, a) &&
		compareClaims(a, b)?.contrast === undefined
	);
}

/** Whether one sentence is the other with more terms before its last, as "Anna's son is ill" is "Anna is ill". */
export function isNarrowedCopy(a: Statement, b: Statement): boolean {
	const [shorter = [], longer = []] = [a, b].map(({tokens}) => termsOf(tokens)).sort((x, y) => x.length - y.length);
	let found = 0;
	const last = longer.findIndex(({id}) => id === shorter[found]?.id && ++found === shorter.length);
	return last >= shorter.length;
}
