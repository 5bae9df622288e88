import {create} from '../../kb/edits.ts';
import {appendEntry, homeOfNewEntries} from '../../kb/entries/append-entry.ts';
import {FileNamer} from '../../kb/new-notes.ts';
import {isEditable} from '../../kb/protection.ts';
import {indexName} from '../../kb/roles.ts';
import {defaultFormat} from '../../note/encoding.ts';
import {Note} from '../../note/note.ts';
import {accept} from '../../pass/proposal.ts';
import type {Propose} from '../../pass/stage.ts';
import {newNoteFor} from '../inbox/write-item.ts';
import {addMissing} from '../index/add-missing.ts';
import {listedNotes} from '../index/listed-notes.ts';

/** The steps that make a note of the owner's sentence, and list it in the index. */
export function addFact(sentence: string): Propose[] {
	const writeNote: Propose = (draft, {today, now}) => {
		const words = new Note({
			path: 'note.md',
			origin: 'note.md',
			role: 'note',
			text: `${sentence}\n`,
			format: defaultFormat,
			mtime: now,
		});
		const home = homeOfNewEntries(draft, 1);
		const {path, text, title} = newNoteFor(draft, {words, day: today}, new FileNamer(draft));
		const edit = home ? appendEntry(home, words) : create(path, text);
		const choices = [accept('Add it', [edit], {sources: [sentence, title]})] as const;
		return {
			offers: [
				{
					trust: 'likely',
					notes: [],
					topic: 'new fact',
					summary: home ? `add it to ${home.file.path}` : `add ${path}`,
					reason: 'No note says it yet.',
					choices,
				},
			],
		};
	};
	const listNote: Propose = (draft, {loaded}) => {
		const index = draft.files.get(indexName);
		const added = draft.noteFiles.filter(({origin}) => !loaded.files.has(origin));
		const meant = [...draft.noteFiles.filter(note => listedNotes(draft).has(note)), ...added];
		const offers = index?.role === 'index' && isEditable(index, draft) ? addMissing(draft, indexName, meant) : [];
		return {offers: offers.filter(({trust}) => trust !== 'optional')};
	};
	return [writeNote, listNote];
}
