import type {Draft} from '../../kb/draft.ts';
import {isEditable} from '../../kb/protection.ts';
import {markdownTarget} from '../../kb/write-links.ts';
import {folderOf} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';

/** `MEMORY-<slug>.md` beside an index, with a number if dream may not write the file of that name. */
export function subIndexPath(draft: Draft, index: Note, slug: string): string {
	for (let number = 1; ; number++) {
		const path = `${folderOf(index.path)}MEMORY-${slug}${number === 1 ? '' : `-${number}`}.md`;
		const file = draft.files.get(path);
		if (file ? isEditable(file, draft) : !draft.kb.otherPaths.has(path)) return path;
	}
}

export function pointerLine(index: Note, path: string, title: string): string {
	return `- [${title}](${markdownTarget(index.path, path)}) — the rest of this index`;
}

export function isLinkedFrom({resolver}: Draft, index: Note | undefined, path: string): boolean {
	return index?.links.some(link => resolver.noteAt(link, index.path)?.path === path) ?? false;
}
