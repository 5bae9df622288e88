// What no stage may do, whatever it offers. Each function gives the reason, to follow "withheld, because".
import type {Draft} from '../kb/draft.ts';
import type {Note} from '../note/note.ts';
import {notesDeletedBy} from './effects.ts';
import {checkChoice} from './loss/loss-check.ts';
import {describeViolation} from './loss/transition.ts';
import type {Choice, Offer} from './proposal.ts';

type Circumstances = {readonly draft: Draft; readonly now: number; readonly disputed: ReadonlySet<Note>};

export function whyForbidden(offer: Offer, choice: Choice, {draft, now, disputed}: Circumstances): string | undefined {
	const unnamed = choice.edits
		.map(({path}) => draft.files.get(path))
		.find(file => (file?.role === 'note' || file?.role === 'inbox') && !offer.notes.includes(file));
	if (unnamed) return `it would change ${unnamed.origin} without naming it`;

	const inDispute = notesTakenUnasked(offer, choice, draft).find(note => disputed.has(note));
	if (inDispute) return `it would remove ${inDispute.origin}, which is in an unresolved conflict`;

	const [violation] = checkChoice(draft, choice, now).violations;
	return violation && describeViolation(violation);
}

/** The notes that a choice deletes, apart from those whose fate the owner decides by name: a side of a question, or one to forget. */
export function notesTakenUnasked({contenders}: Pick<Offer, 'contenders'>, choice: Choice, draft: Draft): Note[] {
	return notesDeletedBy(choice, draft).filter(
		note => !choice.overridesPin && !contenders?.some(side => side.note.origin === note.origin),
	);
}
