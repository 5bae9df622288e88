import {isUrl, type Link} from '../note/link.ts';
import type {Note} from '../note/note.ts';
import {type Range, rangeAt} from '../note/splice.ts';
import {groupBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import {oneLine} from '../support/text.ts';

/** A list item or table row that exists to list a note. Its range is its whole lines. */
export type IndexEntry = Range & {
	readonly link: Link;
	/** Links in the hook. */
	readonly otherLinks: readonly Link[];
	readonly hook: string;
	readonly hasChildren: boolean;
};

/** A bullet of the owner's prose that happens to hold a link is no entry, and is never dropped with the note. */
export const indexEntries = memoize((index: Note): IndexEntry[] => {
	const parents = new Set(index.blocks.map(({lead}) => lead));
	const linksByBlock = groupBy(index.links.filter(mayNameNote), link => rangeAt(index.blocks, link.from));
	return [...linksByBlock].flatMap(([block, [link, ...otherLinks]]) => {
		if (!block || !link) return [];
		const before = index.text.slice(block.content.from, link.from);
		const after = index.text.slice(link.to, block.content.to);
		const isOwnLine =
			block.kind === 'item' ||
			block.kind === 'row' ||
			(block.kind === 'paragraph' && !/\n/.test(before + after) && before === '');
		const leadsLine = !/\p{L}/u.test(before) || block.kind === 'row';
		const followsLabel = before.length < 80 && /(:|[—–→-]|->)[\s*`]*$/.test(before);
		if (!isOwnLine || !(leadsLine || followsLabel)) return [];
		const hook = oneLine(after).replace(/^[*`_]*\s*[—–:|-]*\s*/, '');
		return [{from: block.from, to: block.to, link, otherLinks, hook, hasChildren: parents.has(block)}];
	});
});

/** Not a link in a comment, nor one to a folder, an image or a file of code. */
function mayNameNote(link: Link): boolean {
	return !link.isHidden && !(isUrl(link) && /\/$|\.(?!md$)[a-z]\w*$/i.test(link.target));
}
