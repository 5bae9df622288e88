import type {Note} from '../../note/note.ts';
import {sectionsOf} from '../../note/sections.ts';
import {insertAt} from '../../note/splice.ts';
import type {Draft} from '../draft.ts';
import {type Edit, rewrite} from '../edits.ts';
import {isEditable} from '../protection.ts';
import type {EntryFile} from './entry-file.ts';

/** The file that takes a new fact, where its agent would never read a note beside it. */
export function homeOfNewEntries(draft: Draft): EntryFile | undefined {
	return draft.entryFiles.find(
		({file, memory}) => (draft.kb.file !== undefined || memory.client === 'Hermes') && isEditable(file, draft),
	);
}

/** Adds an entry in the file's own format: at its end, or before its first section, whose heading would narrow it. */
export function appendEntry({file, memory}: EntryFile, words: Note): Edit {
	const {text} = file;
	const own = words.body.trim();
	const isHermes = memory.client === 'Hermes';
	const limit = (isHermes ? undefined : sectionsOf(file)[0]?.from) ?? text.length;
	const end = text.slice(0, limit).trimEnd().length;
	const last = file.blocks.findLast(({from}) => from < end);
	const bullet = last?.item && !last.isStep ? text.slice(last.item.from, end).trimStart().charAt(0) : undefined;
	const entry = isHermes || own.includes('\n') ? own : `${bullet ?? '-'} ${own}`;
	if (end === 0) return rewrite(file, [insertAt(0, isHermes ? entry : `${entry}\n${text === '' ? '' : '\n'}`)]);
	const gap = isHermes ? '\n§\n' : bullet && entry !== own ? '\n' : '\n\n';
	return rewrite(file, [insertAt(end, gap + entry)]);
}
