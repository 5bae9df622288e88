import {distance} from 'fastest-levenshtein';
import type {Draft} from '../../kb/draft.ts';
import {hasAnchor} from '../../note/anchors.ts';
import type {Link} from '../../note/links.ts';
import {withoutTypePrefix} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {addTo, unique} from '../../support/collections.ts';
import {foldName, stemOf} from '../../support/file-names.ts';
import {memoize} from '../../support/memoize.ts';

/** The one note whose name is a slip of the keys away. Names that differ in a digit are different notes. */
export function intendedTarget(draft: Draft, link: Link): Note | undefined {
	const typed = foldName(stemOf(link.target));
	const slips = typed.length >= 10 ? 2 : typed.length >= 5 ? 1 : 0;
	const digits = typed.replace(/\D/g, '');
	const near: Note[] = [];
	for (let length = typed.length - slips; length <= typed.length + slips; length++) {
		for (const {name, note} of namesByShape(draft).get(`${length} ${digits}`) ?? []) {
			if (distance(name, typed) <= slips || (slips > 0 && isTransposition(name, typed))) near.push(note);
		}
	}
	const [target, ...rivals] = unique(near);
	// In `[[Issue #12 notes]]` the `#` may belong to the name, so only a note with that heading will do.
	return target && rivals.length === 0 && (!link.part || hasAnchor(target, link.part)) ? target : undefined;
}

const namesByShape = memoize((draft: Draft) => {
	const names = new Map<string, {name: string; note: Note}[]>();
	for (const note of draft.noteFiles) {
		const own = [note.stem, withoutTypePrefix(note.stem, note.fields.type), note.fields.name ?? note.stem];
		for (const name of unique(own.map(foldName)))
			addTo(names, `${name.length} ${name.replace(/\D/g, '')}`, {name, note});
	}
	return names;
});

function isTransposition(a: string, b: string): boolean {
	const at = a.length === b.length ? [...a].findIndex((character, index) => character !== b[index]) : -1;
	return at !== -1 && a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** A shorter word with one letter changed is too often another word, as Maria is beside Mario. */
const minLettersOfTypo = 6;

/** Whether a link can only be a mistyped name of the note, and not the name of something else. */
export function isPlainTypo(link: Link, {stem, fields}: Note): boolean {
	const wordsOf = (name: string): string[] => name.toLowerCase().split(/[\s_-]+/);
	const known = wordsOf(`${stem} ${fields.name ?? ''}`);
	const isTypoOf = (typed: string, word: string): boolean => {
		if (isTransposition(typed, word)) return true;
		if (distance(typed, word) !== 1) return false;
		const isInside = typed.at(-1) === word.at(-1) && typed[0] === word[0];
		return word.length >= minLettersOfTypo
			? isInside || typed.length < word.length
			: isInside && typed.length !== word.length;
	};
	const typedWords = wordsOf(stemOf(link.target));
	const isSameName = typedWords.join('') === wordsOf(stem).join('');
	return isSameName || typedWords.every(typed => known.some(word => word === typed || isTypoOf(typed, word)));
}
