import {isSuperseded} from '../compare/conflicts/supersession.ts';
import {languageOf} from '../compare/statements.ts';
import type {Draft} from '../kb/draft.ts';
import {applyEdits} from '../kb/edits.ts';
import {type Evidence, quote} from '../kb/finding.ts';
import {tokenize} from '../language/tokenize.ts';
import {unique} from '../support/collections.ts';
import type {CheckedCorrection} from './check.ts';
import {subjectOf} from './find.ts';
import {holdsValue, literalsIn} from './literals.ts';
import type {SpanEdit} from './locate.ts';
import {passagesIn} from './passages.ts';
import {spliceNote} from './splice-note.ts';
import {spliceReplace} from './splice-replace.ts';

/** A word that a rewording drops, and that stands in more passages than this, is the KB's vocabulary. */
const maxPlacesOfDroppedValue = 10;

/** An edit of more words than this, on either side, is a rewording and not one value put for another. */
const maxWordsOfSwap = 3;

/** The literals that a correction takes the last copy of out of the KB, each with the action that does. */
export function findLastCopies(
	draft: Draft,
	{choice, edits}: CheckedCorrection,
): {literal: string; isRemoved: boolean}[] {
	const {texts: memory, instructions} = applyEdits(draft, choice.edits, 0).edited;
	const texts = [...memory, ...instructions].map(({text}) => text);
	return edits.flatMap(edit => {
		const {note} = edit;
		const isRemoved = edit.action === 'remove';
		// A removal also takes what it leaves empty, such as a link with its address.
		const literals = (isRemoved ? spliceNote(note, [edit], '') : [edit]).flatMap(({from, to}) =>
			literalsIn(note.text.slice(from, to), note.text.slice(Math.max(0, from - 20), from)),
		);
		return unique(literals)
			.filter(literal => !texts.some(text => holdsValue(text, literal)))
			.map(literal => ({literal, isRemoved}));
	});
}

/** Where the values that some edits replaced are still told, by value. A passage that has the new one too tells of the change. */
export function findOldValues(
	after: Draft,
	edits: readonly (SpanEdit & {readonly fact: string})[],
): Map<string, Evidence[]> {
	const swaps = edits.filter(({action}) => action === 'replace').map(valuesOf);
	// The name of a file tells nothing, and nor does the index line of a note that is history.
	const passages = passagesIn(after)
		.filter(passage => !isSuperseded(subjectOf(after, passage)))
		.map(passage => ({...passage, text: passage.text.replace(/\]\([^)]*\)|\[\[[^\]|]*/g, '')}));
	const found = unique(swaps.flatMap(({old}) => old)).map(value => {
		const fresh = swaps.flatMap(swap => (swap.old.includes(value) ? swap.fresh : []));
		const stale = passages.filter(({text}) => holdsValue(text, value) && !fresh.some(each => holdsValue(text, each)));
		const isParticular =
			stale.length <= maxPlacesOfDroppedValue || swaps.some(({old, isSwap}) => isSwap && old.includes(value));
		return [value, isParticular ? stale.map(passage => quote(passage.note, passage)) : []] as const;
	});
	return new Map(found.filter(([, places]) => places.length > 0));
}

function valuesOf(edit: SpanEdit & {readonly fact: string}): {old: string[]; fresh: string[]; isSwap: boolean} {
	const {from, to, text} = spliceReplace(edit.note, edit, edit.text);
	const replaced = edit.note.text.slice(from, to);
	const [oldWord, freshWord] = [replaced, text].map(words => /^\W*(\p{L}[\p{L}\d]{2,})\W*$/u.exec(words)?.[1]);
	// A plain word is a value only where the fact names the one that takes its place. Otherwise it is grammar.
	const isTerm = (word: string): boolean => tokenize(word, languageOf(edit.note)).some(token => token.isTerm);
	if (oldWord && freshWord && isTerm(oldWord) && isTerm(freshWord) && holdsValue(edit.fact, freshWord))
		return {old: [oldWord], fresh: [freshWord], isSwap: true};

	const before = edit.note.text.slice(Math.max(0, from - 20), from).replace(/^[\s\S]*\n\s*\n/, '');
	// A small number stands in too many places by chance.
	const valuesIn = (words: string): string[] => literalsIn(words, before).filter(literal => !/^\d{1,2}$/.test(literal));
	const old = valuesIn(replaced).filter(value => !holdsValue(edit.text, value));
	const fresh = valuesIn(text).filter(value => !holdsValue(replaced, value));
	const isShort = [replaced, text].every(words => words.trim().split(/\s+/).length <= maxWordsOfSwap);
	return {old, fresh, isSwap: isShort && old.length === 1 && fresh.length > 0};
}
