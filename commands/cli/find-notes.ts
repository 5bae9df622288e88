import fs from 'node:fs';
import path from 'node:path';
import type {Draft} from '../../source/kb/draft.ts';
import {type Hit, searchByWords, searchNotes} from '../../source/recall/search.ts';
import {writePrivateFile} from '../../source/support/files.ts';
import {userFolders} from '../../source/support/user-folders.ts';
import {type MeaningFlags, meaningForSearch} from './meaning.ts';
import {withPrompter} from './prompter.ts';
import {hasTerminal} from './terminal.ts';

type FindFlags = MeaningFlags & {readonly json?: boolean; readonly plain?: boolean};

/** The search behind `search` and `forget`. When no note has all the words, a person at a terminal is offered the model. */
export async function findNotes(
	{kb, notes}: Pick<Draft, 'kb' | 'notes'>,
	query: string,
	flags: FindFlags,
): Promise<Hit[]> {
	const mayAsk = hasTerminal() && !flags.json && !flags.plain;
	const wantsDownload = async (): Promise<boolean> =>
		mayAsk && !searchByWords(notes, query).some(({isStrong}) => isStrong) && offerDownload();
	return searchNotes(notes, query, await meaningForSearch(kb.root, flags, wantsDownload));
}

/** A no is remembered, by an empty file. */
async function offerDownload(): Promise<boolean> {
	const declined = path.join(userFolders().state, 'model-declined');
	if (fs.existsSync(declined)) return false;
	const question = 'No note has all of those words. Download a local model (24 MB) to search by meaning too? [y/N]';
	const isWanted = await withPrompter(prompter => prompter.confirm(question, false));
	if (!isWanted) writePrivateFile(declined, '');
	return isWanted;
}
