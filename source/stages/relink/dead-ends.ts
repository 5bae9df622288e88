// Reports references that lead nowhere, and that dream has no way to repair.
import fs from 'node:fs';
import path from 'node:path';
import type {Draft} from '../../kb/draft.ts';
import {type Finding, quote, quotedFinding} from '../../kb/finding.ts';
import {indexEntries} from '../../kb/index-entries.ts';
import {importedPath, isInstructionFile} from '../../kb/instruction-files.ts';
import {outsideOf} from '../../kb/outside.ts';
import {outsideInstructions} from '../../kb/outside-links.ts';
import {roleOf} from '../../kb/roles.ts';
import {hasAnchor} from '../../note/anchors.ts';
import type {Link} from '../../note/links.ts';
import {folderOf} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {rangeAt} from '../../note/splice.ts';
import {stemOf} from '../../support/file-names.ts';
import {isInside} from '../../support/files.ts';
import {memoize} from '../../support/memoize.ts';

/** Imports of files that are not on disk. A file outside the KB answers only for those that lead into it. */
export function findDeadImports(loaded: Draft): Finding[] {
	const {root} = loaded.kb;
	const own = loaded.documents.filter(file => isInstructionFile(file.path));
	return [...own, ...loaded.instructions, ...outsideInstructions(loaded).map(({file}) => file)].flatMap(file =>
		file.links.flatMap(link => {
			if (link.form !== 'import' || link.isHidden) return [];
			const source = path.join(root, file.path);
			const imported = importedPath(source, link.target);
			if (!(isInside(root, source) || isInside(root, imported)) || fs.existsSync(imported)) return [];
			const message = `It imports "${link.target}", which does not exist, so the agent loads nothing there.`;
			return quotedFinding('broken-link', 'warning', [quote(file, link)], message);
		}),
	);
}

/** Bare file names in an index that look like a note's, and that no file has. */
export function findMissingFiles(draft: Draft, index: Note): Finding[] {
	return index.links.flatMap(link => {
		if ((link.form !== 'mention' && link.form !== 'import') || link.isHidden) return [];
		if (draft.resolver.noteAt(link, index.path) || !looksLikeNote(draft, index, link)) return [];
		// A hook tells of its note, and the files that it names are the project's.
		const entry = rangeAt(indexEntries(index), link.from);
		if ((entry && entry.link !== link) || draft.resolver.isOtherFile(link.target)) return [];
		if (outsideOf(draft.kb).projectStems().has(stemOf(link.target))) return [];
		return quotedFinding(
			'broken-link',
			'warning',
			[quote(index, link)],
			`It names "${link.target}", which does not exist.`,
		);
	});
}

/** Links that reach their note, but not the heading or block in it that they name. */
export function findMissingHeadings(draft: Draft, note: Note): Finding[] {
	return note.links.flatMap(written => {
		if (!written.part || written.isHidden) return [];
		const {part} = draft.resolver.withWholeName(written);
		const target = draft.resolver.noteAt(written, note.path);
		// GitHub and browsers have parts of their own: lines, the top, and a search for text.
		if (!part?.trim() || !target || /^(L\d|top$|:~:)/.test(part) || hasAnchor(target, part)) return [];
		return quotedFinding('missing-heading', 'info', [quote(note, written)], `${target.origin} has no "#${part}".`);
	});
}

/** Not `CHANGELOG.md`, `YYYY-MM-DD.md`, `pandoc a.md` or `docs/setup.md`. */
function looksLikeNote(draft: Draft, index: Note, {target}: Link): boolean {
	const stem = stemOf(target);
	const isPlainName = /^[\p{L}\p{N}]/u.test(stem) && !/\p{Lu}{3}|^\p{Ll}\S* /u.test(stem) && !/^\S+ .*\//.test(target);
	const folders = [folderOf(index.path), draft.kb.notesFolder, ''].map(start => start + folderOf(target));
	const isAmongNotes = !target.includes('/') || folders.some(folder => noteFolders(draft).has(folder));
	return isPlainName && isAmongNotes && roleOf(`${stem}.md`, '') === 'note';
}

const noteFolders = memoize(({noteFiles}: Draft) => new Set(noteFiles.map(note => folderOf(note.path))));
