import {memoize} from '../support/memoize.ts';
import {blockText} from './blocks.ts';
import {withoutLinkMarkup} from './links.ts';
import type {Note} from './note.ts';

/** A heading's letters and digits, on which Obsidian's way of naming it and GitHub's agree. */
export function foldHeading(heading: string): string {
	return heading
		.normalize('NFC')
		.toLowerCase()
		.replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}

/** Whether a note has what a link's `#part` names: a heading, a `^block` or an element's id. */
export function hasAnchor(note: Note, part: string): boolean {
	// Obsidian gives the headings above it first, and GitHub numbers a heading that recurs.
	const spellings = [part, part.slice(part.lastIndexOf('#') + 1), part.replace(/-\d+$/, '')];
	return spellings.some(spelling => anchorsOf(note).has(foldHeading(spelling)));
}

const explicitAnchor = /(?:\s\^|\{:? ?#|\b(?:id|name)=["']?)([^\s"'}>]{1,200})/g;

const anchorsOf = memoize(({text, blocks}: Note): ReadonlySet<string> => {
	const headings = blocks.filter(({kind}) => kind === 'heading').map(block => blockText(text, block));
	const shown = headings.map(heading => withoutLinkMarkup(heading).replace(/<[^<>]*>|\{[^{}]*\}/g, ''));
	const ids = [...text.matchAll(explicitAnchor)].map(([, id = '']) => id);
	return new Set([...headings, ...shown, ...ids].map(foldHeading));
});
