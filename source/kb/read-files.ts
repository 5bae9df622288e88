import {findConflictMarkers} from '../note/conflict-markers.ts';
import type {Note, Role} from '../note/note.ts';
import {describeCause} from '../support/errors.ts';
import {type Finding, fileFinding, quote, quotedFinding} from './finding.ts';
import {readNoteFile} from './read-file.ts';
import type {ListedFile} from './walk.ts';

type ReadResult = {readonly note?: Note; readonly finding?: Finding};

/** Reads the listed files that have a role. One that must be skipped, or never written, gets a finding. */
export function readFiles(
	root: string,
	listed: readonly ListedFile[],
	roleOf: (path: string) => Role | undefined,
): {files: Map<string, Note>; findings: Finding[]} {
	const files = new Map<string, Note>();
	const findings: Finding[] = [];
	const aliased = new Set(listed.map(({aliasOf}) => aliasOf));
	for (const file of listed) {
		const role = roleOf(file.path);
		// A second name for a note would look like its duplicate.
		const isSecondName = file.aliasOf !== undefined && !file.aliasOf.startsWith('.') && roleOf(file.aliasOf) === 'note';
		if (!role || isSecondName) continue;
		const {note, finding} = readOne(root, file, role, aliased.has(file.path));
		if (note) files.set(note.path, note);
		if (finding) findings.push(finding);
	}
	return {files, findings};
}

function readOne(root: string, file: ListedFile, role: Role, isAliased: boolean): ReadResult {
	try {
		return markIfUnwritable(readNoteFile(root, file, role), isAliased);
	} catch (error) {
		const severity = ['note', 'index', 'entries'].includes(role) ? 'error' : 'warning';
		return {finding: fileFinding('unreadable', severity, file.path, `It was skipped: ${describeCause(error)}.`)};
	}
}

/** Marks a file that dream must not write, and says why. */
export function markIfUnwritable(note: Note, isAliased: boolean): ReadResult & {readonly note: Note} {
	const {role, path} = note;
	if (role === 'document') return {note};
	const [marker] = role === 'inbox' ? [] : findConflictMarkers(note.text);
	if (marker) {
		const message = `Line ${note.lineAt(marker.from)} is a git conflict marker. The file is left as it is until you resolve the conflict.`;
		return {
			note: note.with({unwritable: note.unwritable ?? 'it has git conflict markers'}),
			finding: quotedFinding('conflict-markers', 'error', [quote(note, marker)], message),
		};
	}

	const unwritable = role === 'note' && isAliased ? 'a symlink in the KB points at it' : note.unwritable;
	if (!unwritable) return {note};
	const message = `It is read but never written or removed: ${unwritable}.`;
	return {note: note.with({unwritable}), finding: fileFinding('never-written', 'info', path, message)};
}
