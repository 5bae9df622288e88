import type {Draft} from '../../source/kb/draft.ts';
import {type Edit, editedFiles} from '../../source/kb/edits.ts';
import {lineSplices} from '../../source/note/line-splices.ts';
import type {Note} from '../../source/note/note.ts';
import type {Splice} from '../../source/note/splice.ts';
import {checkChoice} from '../../source/pass/loss/loss-check.ts';
import type {Violation} from '../../source/pass/loss/transition.ts';
import type {Choice} from '../../source/pass/proposal.ts';
import {oneLine} from '../../source/support/text.ts';

/** A file as a choice would leave it. `path` is the one that the choice's edits name. */
export type Editable = {readonly path: string; readonly result: Note};

type EditedChoice = {
	/** It names all that the edit drops, so it passes the loss check unless something is `forbidden`. */
	readonly choice: Choice;
	readonly dropped: readonly Violation[];
	readonly forbidden: readonly Violation[];
};

const editedMark = ', as you edited it';

/** The notes and indexes that a choice writes. */
export function editablesOf(draft: Draft, {edits}: Choice): Editable[] {
	return [...editedFiles(draft, edits, 0)].flatMap(([path, result]) =>
		result && ['note', 'index', 'entries'].includes(result.role) ? {path, result} : [],
	);
}

export function isEdited({label}: Choice): boolean {
	return label.endsWith(editedMark);
}

/** The same choice with the owner's text for one of its files, and what the loss check makes of that. */
export function withEditedText(draft: Draft, base: Choice, {path, result}: Editable, text: string): EditedChoice {
	const old = draft.at(path);
	// Line by line, so that other proposals can still change the rest of the file.
	const own: Edit = old
		? {kind: 'splice', path, splices: lineSplices(old.text, text) ?? []}
		: {kind: 'create', path, text, role: result.role};
	const others = base.edits.filter(edit => edit.path !== path || edit.kind === 'move');
	const edited: Choice = {
		...base,
		label: isEdited(base) ? base.label : base.label + editedMark,
		edits: [own, ...others],
		// The owner's own words are a source, so nothing that they add counts as invented.
		sources: [...(base.sources ?? []), text],
	};
	const dropped = checkChoice(draft, edited).violations.filter(({kind}) => kind === 'lost');
	const choice = {...edited, removes: [...base.removes, ...dropped.map(({note, text}) => ({note, text}))]};
	return {choice, dropped, forbidden: checkChoice(draft, choice).violations};
}

/** Whether two choices rewrite the same text, so that only one of them could have its way. */
export function overlaps(one: Choice, other: Choice): boolean {
	const splicesOf = ({edits}: Choice): (Splice & {path: string})[] =>
		edits.flatMap(edit => (edit.kind === 'splice' ? edit.splices.map(splice => ({...splice, path: edit.path})) : []));
	const rivals = splicesOf(other);
	return splicesOf(one).some(a =>
		rivals.some(b => a.path === b.path && a.from < b.to && b.from < a.to && oneLine(a.text) !== oneLine(b.text)),
	);
}
