// An entry has no sections or fields to unite. It takes the other's sentences after its own, or else stands for both.

import {Matching} from '../../compare/claims/match-claims.ts';
import {mayJoin} from '../../compare/entries.ts';
import {statementsOf} from '../../compare/statements.ts';
import {findCovering} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';
import {insertAt} from '../../note/splice.ts';
import {attachedTo, everythingIn, type Removal} from '../../pass/proposal.ts';
import {memoizePair} from '../../support/memoize.ts';
import {oneLine} from '../../support/text.ts';
import {isNarrowedCopy, mayQualify, saySame} from './entry-wordings.ts';
import {foldRewordings} from './fold-rewordings.ts';

type Merged = {readonly result: Note; readonly removes: readonly Removal[]};

/** A sentence that both plainly say is kept once. With `folds`, or where the two cannot be joined, other wordings go too. */
export function mergeEntries(base: Note, other: Note, folds: boolean): Merged {
	const folded = mayJoin(base, other) && foldRewordings(base, other, ({a, b}) => folds || saySame(a, b));
	if (!folded || (folds && folded.removes.length === 0)) return {result: base, removes: everythingIn(other)};
	return {result: join(folded.base, folded.other), removes: [...folded.removes, ...attachedTo(other)]};
}

/**
 * How the sentences of two entries stand to each other. `same`: they plainly share one, and no others are alike.
 * `narrowed`: one is another with a subject or condition added. `alike`: only a reader can tell.
 */
export const compareWordings = memoizePair((a: Note, b: Note): 'same' | 'narrowed' | 'alike' => {
	const {matches} = new Matching(statementsOf(a), statementsOf(b));
	const same = matches.filter(match => saySame(match.a, match.b));
	const others = matches.filter(match => !same.some(each => each.a === match.a || each.b === match.b));
	if (others.some(match => isNarrowedCopy(match.a, match.b))) return 'narrowed';
	const opensBoth = same.some(match => match.a === statementsOf(a)[0] && match.b === statementsOf(b)[0]);
	const rest = [a, b].flatMap(statementsOf).filter(each => !same.some(match => match.a === each || match.b === each));
	return opensBoth && others.length === 0 && !rest.some(mayQualify) ? 'same' : 'alike';
});

function join(base: Note, other: Note): Note {
	const added = other.claims.filter(claim => findCovering(base, other, [claim]).length === 0);
	if (added.length === 0) return base;
	const own = base.text.trimEnd();
	const stop = /[.!?…。！？][)"'”’»*_]*$/.test(own.slice(-5)) ? '' : /[\u3040-\u9fff]$/.test(own) ? '。' : '.';
	return base.edited([insertAt(own.length, `${stop} ${added.map(({text}) => oneLine(text)).join(' ')}`)]);
}
