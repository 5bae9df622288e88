// An entry has no sections or fields to unite. It takes the other's sentences after its own, or else stands for both.
import {mayJoin} from '../../compare/entries.ts';
import {findCovering} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';
import {insertAt} from '../../note/splice.ts';
import {attachedTo, everythingIn, type Removal} from '../../pass/proposal.ts';
import {oneLine} from '../../support/text.ts';
import {foldRewordings} from './fold-rewordings.ts';

type Merged = {readonly result: Note; readonly removes: readonly Removal[]};

/** With `folds`, or where the two cannot be joined, wordings go, and are named. */
export function mergeEntries(base: Note, other: Note, folds: boolean): Merged {
	const folded = folds && mayJoin(base, other) ? foldRewordings(base, other) : {base, other, removes: []};
	if (!mayJoin(base, other) || (folds && folded.removes.length === 0))
		return {result: base, removes: everythingIn(other)};
	return {result: join(folded.base, folded.other), removes: [...folded.removes, ...attachedTo(other)]};
}

function join(base: Note, other: Note): Note {
	const added = other.claims.filter(claim => findCovering(base, other, [claim]).length === 0);
	if (added.length === 0) return base;
	const own = base.text.trimEnd();
	const stop = /[.!?…。！？][)"'”’»*_]*$/.test(own.slice(-5)) ? '' : /[\u3040-\u9fff]$/.test(own) ? '。' : '.';
	return base.edited([insertAt(own.length, `${stop} ${added.map(({text}) => oneLine(text)).join(' ')}`)]);
}
