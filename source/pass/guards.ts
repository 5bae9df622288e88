// What no stage may do, whatever it offers. Each function gives the reason, to follow "withheld, because".
import type {Draft} from '../kb/draft.ts';
import {applyEdits} from '../kb/edits.ts';
import type {Note} from '../note/note.ts';
import {sumBy} from '../support/collections.ts';
import {notesDeletedBy} from './effects.ts';
import {checkApplied, checkChoice} from './loss/loss-check.ts';
import {describeViolation, type Violation} from './loss/transition.ts';
import type {Choice, Offer} from './proposal.ts';

type Circumstances = {
	readonly draft: Draft;
	readonly now: number;
	readonly disputed: ReadonlySet<Note>;
	/** How many choices are checked beside this one. */
	readonly choiceCount: number;
};

/** Checking an entry's change in its whole file costs that file's length. Past this sum, only the step's result is checked so. */
const maxCharactersInFiles = 2_000_000;

export function whyForbidden(offer: Offer, choice: Choice, circumstances: Circumstances): string | undefined {
	const {draft, now, disputed} = circumstances;
	const named = new Set(offer.notes);
	const unnamed = choice.edits
		.map(({path}) => draft.at(path))
		.find(file => (file?.role === 'note' || file?.role === 'inbox') && !named.has(file));
	if (unnamed) return `it would change ${unnamed.origin} without naming it`;

	// An exact copy that stays keeps the conflict open.
	const keptTexts = new Set(choice.keepers?.map(path => draft.at(path)?.text));
	const inDispute = notesTakenUnasked(offer, choice, draft).find(
		note => disputed.has(note) && !keptTexts.has(note.text),
	);
	if (inDispute) return `it would remove ${inDispute.origin}, which is in an unresolved conflict`;

	const violation = checkChoice(draft, choice, now).violations[0] ?? findLossInFile(choice, circumstances);
	return violation && describeViolation(violation);
}

/** An entry can go without loss of its own, and yet leave the lines after it under another lead-in. */
function findLossInFile(choice: Choice, {draft, now, choiceCount}: Circumstances): Violation | undefined {
	const characters = sumBy(draft.entryFiles, ({file}) => file.text.length);
	const editsEntry = choice.edits.some(({path}) => draft.at(path)?.entry);
	if (!editsEntry || characters * choiceCount > maxCharactersInFiles) return undefined;
	return checkApplied(draft, applyEdits(draft, choice.edits, now), [choice]).violations[0];
}

/** The notes that a choice deletes, apart from those whose fate the owner decides by name: a side of a question, or one to forget. */
export function notesTakenUnasked({contenders}: Pick<Offer, 'contenders'>, choice: Choice, draft: Draft): Note[] {
	return notesDeletedBy(choice, draft).filter(
		note => !choice.overridesPin && !contenders?.some(side => side.note.origin === note.origin),
	);
}
