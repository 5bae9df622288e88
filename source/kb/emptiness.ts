import path from 'node:path';
import {shellQuote} from '../support/text.ts';
import type {Draft} from './draft.ts';
import {pathOfKb} from './kb.ts';

/** Says that nothing was read, where that is so, and names a file that may be the memory which was meant. */
export function describeEmptiness(drafts: readonly Draft[]): string | undefined {
	const [first] = drafts;
	if (!first || drafts.some(({notes, inbox, instructions}) => notes.length + inbox.length + instructions.length > 0))
		return undefined;
	const said = `No note or entry was read in ${pathOfKb(first.kb)}.`;
	const [file] = first.kb.file === undefined ? first.documents.filter(({stem}) => !/^(README|DREAM)$/.test(stem)) : [];
	return file ? `${said} To read one file as a memory: dream ${shellQuote(path.join(first.kb.root, file.path))}` : said;
}
