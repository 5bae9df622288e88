// Where a name ends can depend on which files exist: `[[C# tips]]` may be a note, or the heading "tips" in the note "C".
import type {Link} from '../note/links.ts';
import {maxBy} from '../support/collections.ts';
import {stemOf} from '../support/file-names.ts';
import type {NoteNames} from './note-names.ts';

/** No name holds more `#` than this. */
const maxHashes = 4;

/** Chinese and Japanese put no space before a name in Latin letters. */
const unspacedWords = /^.*[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー](?=[a-z][\w./-]*\.md$)/iu;

/** The link with its target stretched over a `#` or a space, where a file is called so. */
export function withWholeName(link: Link, names: NoteNames): Link {
	if (link.form === 'wiki' && link.part !== undefined) return extendPastHashes(link, link.part, names);
	return link.textBefore === undefined ? link : extendPastSpaces(link, link.textBefore, names);
}

function extendPastHashes(link: Link, part: string, names: NoteNames): Link {
	const pieces = part.split('#');
	// The target is trimmed, and its range is not.
	const gap = link.targetRange.to - link.targetRange.from > (link.decomposed ?? link.target).length ? ' ' : '';
	for (let count = Math.min(pieces.length, maxHashes); count > 0; count--) {
		const rest = `#${pieces.slice(0, count).join('#')}`;
		const target = (link.target + gap + rest).trim().normalize('NFC');
		const isKnown = [target, stemOf(target)].some(name => name.includes('#') && names.withFoldedName(name).length > 0);
		if (!isKnown) continue;
		const targetRange = {...link.targetRange, to: link.targetRange.to + rest.length};
		return {...link, target, decomposed: undefined, targetRange, part: pieces.slice(count).join('#') || undefined};
	}
	return link;
}

function extendPastSpaces(link: Link, textBefore: string, names: NoteNames): Link {
	const written = textBefore + link.words;
	const isWhole = (name: string): boolean =>
		name.length > link.words.length &&
		written.endsWith(name) &&
		!/[\w./-]/.test(written.charAt(written.length - name.length - 1));
	const spaced = names.withLastWord(link.target).flatMap(({path, stem}) => [path, `${stem}.md`].filter(isWhole));
	const longer = maxBy(spaced, name => name.length);
	const words =
		longer ?? (names.withSameFileName(link.target).length > 0 ? link.words : link.words.replace(unspacedWords, ''));
	if (words === link.words) return link;
	const range = {from: link.to - words.length, to: link.to};
	return {...link, ...range, target: words.normalize('NFC'), targetRange: range, words, textBefore: undefined};
}
