// What can become of the note that loses a conflict.
import {updateMarker} from '../../compare/conflicts/supersession.ts';
import type {Dispute, Side} from '../../compare/pair.ts';
import {choiceFor} from '../../correction/check.ts';
import type {CorrectionEdit} from '../../correction/correction.ts';
import {markNote} from '../../correction/supersede.ts';
import type {Draft} from '../../kb/draft.ts';
import {remove} from '../../kb/edits.ts';
import {displayName} from '../../kb/kb.ts';
import {isEditable} from '../../kb/protection.ts';
import {wikiTarget} from '../../kb/write-links.ts';
import type {Note} from '../../note/note.ts';
import {partlyOutdated} from '../../note/retired.ts';
import {type Choice, everythingIn} from '../../pass/proposal.ts';
import type {Day} from '../../support/days.ts';
import {editsOfLoser} from './correct-loser.ts';

/** A note with its side of each dispute. */
export type Party = {
	readonly note: Note;
	readonly sides: readonly Side[];
	/** All that the note disputes, with any note. */
	readonly allDisputes?: readonly Dispute[];
};

export type Defeat = Omit<Choice, 'kind'>;

type Contest = {readonly draft: Draft; readonly winner: Party; readonly loser: Party; readonly today: Day};

export function deleteNote({draft, winner, loser: {note}}: Contest): Defeat | undefined {
	if (!isEditable(note, draft) || note.locked.length > 0) return undefined;
	return {
		label: `delete ${displayName(draft.kb, note.origin)}`,
		edits: [remove(note, winner.note)],
		removes: everythingIn(note),
	};
}

/** Gives the losing sentences the winner's value where they line up, and else retires them. */
export function correctPassages(contest: Contest): Defeat | undefined {
	const edits = editsOfLoser(contest.draft, contest.winner, contest.loser);
	const verb = edits.some(({action}) => action === 'retire') ? 'retire' : 'correct';
	const labelFor = (name: string): string => `${verb} the passage in ${name}`;
	// A summary that cannot be corrected must not leave deleting the note as the only way to win.
	const inBody = edits.filter(
		({note, range}) => note === contest.loser.note.origin && range && range.from >= contest.loser.note.bodyFrom,
	);
	return correct(contest, edits, labelFor) ?? correct(contest, inBody, labelFor);
}

export function supersedeNote(contest: Contest): Defeat | undefined {
	return correct(
		contest,
		[{note: contest.loser.note.origin, action: 'supersede'}],
		name => `mark ${name} as superseded`,
	);
}

/** For a note of which some part was replaced, and no sentence tells which. */
export function amendNote(contest: Contest): Defeat | undefined {
	const {draft, winner, loser} = contest;
	const line = `${partlyOutdated}. ${updateMarker} [[${wikiTarget(draft, loser.note.path, winner.note)}]].`;
	const edits = markNote(draft, loser.note, partlyOutdated, line).map(edit => ({
		...edit,
		note: edit.note.origin,
		range: edit,
	}));
	return correct(contest, edits, name => `mark ${name} as partly outdated`);
}

function correct(
	{draft, winner, loser, today}: Contest,
	edits: readonly CorrectionEdit[],
	labelFor: (name: string) => string,
): Defeat | undefined {
	if (!isEditable(loser.note, draft) || loser.note.claims.length === 0 || edits.length === 0) return undefined;
	// Code has made each new text from the two notes.
	const sources = edits.map(({text = ''}) => text);
	const choice = choiceFor(draft, {evidence: [{note: winner.note.origin}], edits, sources}, today);
	return choice && {...choice, label: labelFor(displayName(draft.kb, loser.note.origin))};
}
