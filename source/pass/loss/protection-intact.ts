import type {Note} from '../../note/note.ts';
import type {Transition, Violation} from './transition.ts';

/** Pinned notes, locked sections and files that dream must not write are as they were. */
export function checkProtection({before, after, unpinned}: Transition): Violation[] {
	const byOrigin = new Map(after.map(note => [note.origin, note]));
	return before.flatMap(note => {
		const kept = byOrigin.get(note.origin);
		if (kept?.text === note.text && kept.path === note.path) return [];
		const text = whyProtected(note, kept, unpinned.has(note.origin));
		return text ? [{kind: 'protected', note: note.origin, text}] : [];
	});
}

function whyProtected(note: Note, kept: Note | undefined, isUnpinned: boolean): string | undefined {
	if (note.unwritable) return note.unwritable;
	if (note.entry && kept && !kept.text.startsWith(note.text.slice(0, note.bodyFrom))) return 'its headings are shared';
	if (note.role === 'document' && !isUnpinned) return 'it is not a note';
	if (note.role === 'inbox') return undefined;
	if (note.fields.pinned && !isUnpinned) return 'it is pinned';
	const isIntact = note.locked.every(({from, to}) => kept?.text.includes(note.text.slice(from, to).trimEnd()));
	return isIntact ? undefined : 'it has a locked section';
}
