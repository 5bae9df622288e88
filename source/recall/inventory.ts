// How a note is described in JSON, for the commands and for MCP alike.
import {isSuperseded} from '../compare/conflicts/supersession.ts';
import {headingsOver} from '../kb/entries/headings.ts';
import type {Note} from '../note/note.ts';
import type {Hit} from './search.ts';

export function notesOfType(notes: readonly Note[], type: string | undefined): Note[] {
	return notes.filter(({fields}) => type === undefined || fields.type === type.toLowerCase());
}

export function noteToJson(note: Note): Record<string, unknown> {
	return {...headingOf(note), tags: note.fields.tags, updated: note.lastChanged, pinned: note.fields.pinned};
}

export function hitToJson({note, score, isStrong}: Hit): Record<string, unknown> {
	return {
		...(isSuperseded(note) && {superseded: true}),
		...headingOf(note),
		score: Number(score.toFixed(3)),
		strong: isStrong,
	};
}

function headingOf(note: Note): Record<string, unknown> {
	const {path, title, fields} = note;
	return {
		note: path,
		title,
		under: headingsOver(note) || undefined,
		type: fields.type,
		description: fields.description ?? null,
	};
}
