import {isSuperseded} from '../source/compare/conflicts/supersession.ts';
import {underHeadings} from '../source/kb/entries/headings.ts';
import {displayName} from '../source/kb/kb.ts';
import type {Note} from '../source/note/note.ts';
import {searchCurrent} from '../source/recall/current.ts';
import {hitToJson} from '../source/recall/inventory.ts';
import {readKb} from '../source/run/read-kb.ts';
import {gistOf} from '../source/stages/shared/describe.ts';
import {UsageError} from '../source/support/errors.ts';
import {chooseKb} from './cli/choose-kb.ts';
import {findNotes} from './cli/find-notes.ts';
import type {KbFlags} from './cli/flags.ts';
import type {MeaningFlags} from './cli/meaning.ts';
import {print, printJson, tell, warn} from './cli/output.ts';

type SearchFlags = KbFlags & MeaningFlags & {readonly limit: number};

/** `dream search "<query>"`: the notes that match, best first. */
export async function search(query: string, path: string | undefined, flags: SearchFlags): Promise<void> {
	if (query.trim() === '')
		throw new UsageError('The query is empty', 'Say what to look for: dream search "deploy steps"');
	const loaded = await readKb(await chooseKb(path, flags), flags, warn);
	const hits = await searchCurrent(loaded.notes, notes => findNotes({kb: loaded.kb, notes}, query, flags));
	const shown = hits.slice(0, flags.limit);

	if (flags.json) {
		printJson({version: 1, kb: loaded.kb.root, query, total: hits.length, matches: shown.map(hitToJson)});
		return;
	}
	for (const {note, isStrong} of shown)
		print(
			`${displayName(loaded.kb, note.path)}${remarkOn(note, isStrong)} — ${underHeadings(note, gistOf(note, 100))}`,
		);
	if (hits.length === 0) tell(`No notes match "${query}".`);
	else if (shown.length < hits.length) tell(`${shown.length} of ${hits.length} matches: --limit shows more.`);
}

function remarkOn(note: Note, isStrong: boolean): string {
	if (isSuperseded(note)) return ' (superseded)';
	return isStrong ? '' : ' (weak)';
}
