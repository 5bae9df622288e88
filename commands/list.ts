import {underHeadings} from '../source/kb/entries/headings.ts';
import {displayName} from '../source/kb/kb.ts';
import {notesOfType, noteToJson} from '../source/recall/inventory.ts';
import {readKb} from '../source/run/read-kb.ts';
import {gistOf} from '../source/stages/shared/describe.ts';
import {chooseKb} from './cli/choose-kb.ts';
import type {KbFlags} from './cli/flags.ts';
import {print, printJson, tell, warn} from './cli/output.ts';
import {warnOfSkippedFiles} from './cli/tell-plan.ts';

type ListFlags = KbFlags & {readonly type?: string; readonly offset?: number; readonly limit?: number};

/** `dream list`: the inventory, in path order. */
export async function list(path: string | undefined, {type, offset = 0, limit, ...flags}: ListFlags): Promise<void> {
	const {kb, notes} = await readKb(await chooseKb(path, flags), flags, warn);
	warnOfSkippedFiles(kb);
	const matching = notesOfType(notes, type);
	const page = matching.slice(offset, limit === undefined ? undefined : offset + limit);

	if (flags.json) {
		printJson({version: 1, kb: kb.root, total: matching.length, offset, notes: page.map(noteToJson)});
		return;
	}
	const typeWidth = page.reduce((widest, {fields}) => Math.max(widest, fields.type.length), 0);
	const lines = page.map(
		note =>
			`${note.lastChanged}  ${note.fields.type.padEnd(typeWidth)}  ${displayName(kb, note.path)}${note.fields.pinned ? ' (pinned)' : ''} — ${underHeadings(note, gistOf(note, 100))}`,
	);
	if (lines.length > 0) print(lines.join('\n'));
	if (page.length < matching.length || page.length === 0) tell(`${page.length} of ${matching.length} notes.`);
}
