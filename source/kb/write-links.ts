import {posix} from 'node:path';
import type {Link} from '../note/links.ts';
import {folderOf} from '../note/names.ts';
import type {Note} from '../note/note.ts';
import {replaceRange, type Splice} from '../note/splice.ts';
import type {Draft} from './draft.ts';

/** What goes between `[[` and `]]` to reach a note and no other. */
export function wikiTarget(draft: Draft, fromPath: string, to: Note): string {
	const name = draft.kb.layout.linksBy === 'name' ? to.fields.name : undefined;
	const reaches = (target: string | undefined): boolean =>
		target !== undefined && !/[[\]|#]/.test(target) && draft.resolver.noteAt({form: 'wiki', target}, fromPath) === to;
	return [name, to.stem].find(reaches) ?? to.path.replace(/\.md$/, '');
}

/** What goes between the parentheses of a markdown link. */
export function markdownTarget(fromPath: string, toPath: string): string {
	return relativePath(fromPath, toPath).replace(/[%\s()<>#"\\]/g, character =>
		/[()]/.test(character) ? `%${character.charCodeAt(0).toString(16)}` : encodeURIComponent(character),
	);
}

/** Points a link at another note, and keeps its form, label and `#part`. */
export function retarget(draft: Draft, from: Note, link: Link, to: Note): Splice {
	if (link.form === 'markdown' || link.form === 'definition')
		return replaceRange(link.targetRange, markdownTarget(from.path, to.path));
	if (link.form === 'mention') {
		const isFromTop =
			link.target.includes('/') && draft.kb.notesFolder !== '' && link.target.startsWith(draft.kb.notesFolder);
		return replaceRange(
			link.targetRange,
			isFromTop ? to.path : link.target.includes('/') ? relativePath(from.path, to.path) : `${to.stem}.md`,
		);
	}
	return replaceRange(
		link.targetRange,
		link.target.endsWith('.md') ? `${to.stem}.md` : wikiTarget(draft, from.path, to),
	);
}

/** Takes a link's markup away and keeps its words. A bare name has no markup to take. */
export function unlink(link: Link): Splice[] {
	if (link.form === 'definition') return [replaceRange(link, '')];
	return link.form === 'wiki' || link.form === 'markdown' ? [replaceRange(link, link.words)] : [];
}

function relativePath(fromPath: string, toPath: string): string {
	const folder = folderOf(fromPath);
	return toPath.startsWith(folder) ? toPath.slice(folder.length) : posix.relative(`/${folder}`, `/${toPath}`);
}
