import type {Range} from './splice.ts';

/**
 * A reference to another file. An `import` is `@path`, a `memory` is Serena's `mem:name`, a `mention` is a bare file
 * name, and a `field` is a bare name under a key such as `superseded_by`.
 */
export type Link = Range & {
	readonly form: 'wiki' | 'markdown' | 'definition' | 'html' | 'import' | 'memory' | 'mention' | 'field';
	/** Decoded, with forward slashes and without `#part` or a query. */
	readonly target: string;
	/** The target as written, if composing its accents changed it. On Linux each form may be a file of its own. */
	readonly decomposed?: string;
	readonly targetRange: Range;
	/** What follows the `#`, decoded. */
	readonly part?: string;
	/** What a reader sees, and what stays when the link is removed. */
	readonly words: string;
	/** The title of a markdown link, which a reader sees on pointing at it. */
	readonly title?: string;
	/** The text just before a mention, where a file name with spaces in it would start. */
	readonly textBefore?: string;
	/** It may be no link at all, or lead to something other than a note. It counts if it reaches one, and is never broken. */
	readonly isTentative?: boolean;
	/** It stands in a comment. It follows its note, and is never broken. */
	readonly isHidden?: boolean;
};

/** Whether a link is a path from its own file, as a browser reads it. */
export function isUrl({form}: Pick<Link, 'form'>): boolean {
	return form === 'markdown' || form === 'definition' || form === 'html';
}

export function normalizeTarget(written: string): Pick<Link, 'target' | 'decomposed'> {
	const spelling = written.replaceAll('\\', '/');
	const target = spelling.normalize('NFC');
	return {target, decomposed: spelling === target ? undefined : spelling};
}
