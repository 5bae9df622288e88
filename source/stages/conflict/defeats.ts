// What can become of the note that loses a conflict.

import {supersededMarker, updateMarker} from '../../compare/conflicts/supersession.ts';
import type {Dispute, Side} from '../../compare/pair.ts';
import type {Draft} from '../../kb/draft.ts';
import {remove, rewrite} from '../../kb/edits.ts';
import {displayName} from '../../kb/kb.ts';
import {isEditable} from '../../kb/protection.ts';
import {wikiTarget} from '../../kb/write-links.ts';
import type {Note} from '../../note/note.ts';
import type {YamlFields} from '../../note/set-fields.ts';
import {insertAt, type Splice} from '../../note/splice.ts';
import {yamlString} from '../../note/yaml.ts';
import {type Choice, changeFields, everythingIn} from '../../pass/proposal.ts';
import {unique} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {replacePassages} from './edit-passages.ts';
import {type Change, correctSummary, rewordHooks, testForLost} from './summaries.ts';

/** A note with its side of each dispute. */
export type Party = {
	readonly note: Note;
	readonly sides: readonly Side[];
	/** All that the note disputes, with any note. */
	readonly allDisputes?: readonly Dispute[];
};

export type Defeat = Change & Pick<Choice, 'label'>;

const superseded = 'Superseded';
const partlyOutdated = 'Partly outdated';

/** The words that dream adds to a note that lost. */
export const defeatWords = [updateMarker, supersededMarker, superseded, partlyOutdated];

export function deleteNote(draft: Draft, winner: Party, {note}: Party): Defeat | undefined {
	if (!isEditable(note, draft) || note.locked.length > 0) return undefined;
	return {
		label: `delete ${displayName(draft.kb, note.origin)}`,
		edits: [remove(note, winner.note)],
		removes: everythingIn(note),
	};
}

/** Takes the losing sentences out of a note, and what they said out of its description and index line. */
export function retirePassages(draft: Draft, winner: Party, loser: Party): Defeat | undefined {
	const {note, sides} = loser;
	const claims = unique(sides.map(({statement}) => statement.claim)).sort((x, y) => x.from - y.from);
	const inBody = claims.filter(({from}) => from >= note.bodyFrom);
	if (note.claims.length === 0 || !isEditable(note, draft) || inBody.some(({from}) => note.isLockedAt(from)))
		return undefined;

	const isLost = testForLost(note, sides, winner.sides);
	const correct = (summary: string): string => (isLost(summary) ? correctSummary(summary, loser, isLost) : summary);
	const {description = ''} = note.fields;
	const cut = replacePassages(note, inBody, `${updateMarker} ${linkTo(draft, note, winner)}.`);
	const change = changeNote(note, cut.splices, {
		...(isLost(description) && {description: yamlString(correct(description))}),
	});
	// The words of a link are the note's name, so they stay, and the hook takes them back.
	const hooks = rewordHooks(draft, note, (hook, title) =>
		isLost(title) ? marked(partlyOutdated, correct(hook)) : correct(hook),
	);
	return {
		label: `remove ${claims.length === 1 ? 'the passage' : `${claims.length} passages`} from ${displayName(draft.kb, note.origin)}`,
		edits: [...change.edits, ...hooks.edits],
		removes: [...cut.removes, ...change.removes, ...hooks.removes],
	};
}

/** Keeps every word of a note, and marks it as history: in its status, description and index line, and in a new first line. */
export function supersedeNote(draft: Draft, winner: Party, {note}: Party, today: Day): Defeat | undefined {
	// Where a bare `superseded` has a note pruned unattended, the day keeps it for a person to decide on.
	const status = draft.kb.layout.trust.pruneObsolete === 'safe' ? `superseded on ${today}` : 'superseded';
	const line = `${supersededMarker} ${today} by ${linkTo(draft, note, winner)}.`;
	const defeat = markNote(draft, note, {mark: superseded, line, fields: {status}});
	return defeat && {...defeat, label: `mark ${displayName(draft.kb, note.origin)} as superseded`};
}

/** For a note of which some part was replaced, and no sentence tells which. */
export function amendNote(draft: Draft, winner: Party, {note}: Party): Defeat | undefined {
	const line = `${partlyOutdated}. ${updateMarker} ${linkTo(draft, note, winner)}.`;
	const defeat = markNote(draft, note, {mark: partlyOutdated, line});
	return defeat && {...defeat, label: `mark ${displayName(draft.kb, note.origin)} as partly outdated`};
}

function markNote(
	draft: Draft,
	note: Note,
	{mark, line, fields}: {mark: string; line: string; fields?: YamlFields},
): Change | undefined {
	const start = note.bodyFrom + note.body.search(/^(?![ \t]*\r?\n)/m);
	if (!isEditable(note, draft) || note.locked.length > 0) return undefined;
	const {description} = note.fields;
	const change = changeNote(note, [insertAt(start, `${line}\n\n`)], {
		...(note.frontmatter && fields),
		...(description && {description: yamlString(marked(mark, description))}),
	});
	const hooks = rewordHooks(draft, note, hook => marked(mark, hook));
	return {edits: [...change.edits, ...hooks.edits], removes: [...change.removes, ...hooks.removes]};
}

function changeNote(note: Note, inBody: readonly Splice[], fields: YamlFields): Change {
	const {splices, removes} = changeFields(note, fields);
	return {edits: [rewrite(note, [...splices, ...inBody])], removes};
}

function marked(mark: string, summary: string): string {
	if (summary.startsWith(mark)) return summary;
	return summary === '' ? mark : `${mark}: ${summary}`;
}

function linkTo(draft: Draft, from: Note, {note}: Party): string {
	return `[[${wikiTarget(draft, from.path, note)}]]`;
}
