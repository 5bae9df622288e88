import {profileOf} from '../../compare/neighbours/profile.ts';
import {statementsWithDescription} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import {isEveryday} from '../../language/everyday.ts';
import {isLiteral, type Token} from '../../language/tokens.ts';
import type {Note} from '../../note/note.ts';
import {lazy} from '../../support/memoize.ts';
import type {Party} from './defeats.ts';

/** Whether deleting a loser would take the last copy of a name or value with it, the one that lost aside. */
export type LoneLiteralTest = (loser: Party, winner: Note) => boolean;

/** A copy in another disputed note does not count, since that note may be deleted in the same run. */
export function testForLoneLiterals(draft: Draft, disputed: ReadonlySet<Note>): LoneLiteralTest {
	const kept = lazy(() => new Set(draft.notes.flatMap(note => (disputed.has(note) ? [] : [...profileOf(note).terms]))));
	return ({note, sides}, winner) => {
		const lost = new Set(sides.flatMap(({words}) => words));
		const isLone = (token: Token): boolean =>
			isExact(token) && !lost.has(token.text) && !kept().has(token.id) && !profileOf(winner).terms.includes(token.id);
		return statementsWithDescription(note).some(
			({claim, tokens}) => claim.block.kind === 'code' || tokens.some(isLone),
		);
	};
}

/** A name that opens a sentence looks like any other word, but for being rare. */
function isExact(token: Token): boolean {
	return isLiteral(token) || (token.isTerm && /^\p{Lu}/u.test(token.text) && !isEveryday(token));
}
