// The one way to change what a note says. Whoever makes a correction, it is checked and turned into splices here.

import type {Draft} from '../kb/draft.ts';
import {rewrite} from '../kb/edits.ts';
import {headingsOver} from '../kb/entries/headings.ts';
import {type Evidence, quote} from '../kb/finding.ts';
import {isInstruction} from '../kb/instructions.ts';
import {wikiTarget} from '../kb/write-links.ts';
import {findMarkPairs} from '../note/marks.ts';
import type {Note} from '../note/note.ts';
import {retirementNote, supersededOn} from '../note/retired.ts';
import {contains, overlaps, type Range, rangeAt, type Splice, spliceRange} from '../note/splice.ts';
import {accept, type Choice, changeFields, type Removal, removal} from '../pass/proposal.ts';
import {keepValid, lossChecked, Rejection} from '../pass/rejection.ts';
import {groupBy, unique} from '../support/collections.ts';
import type {Day} from '../support/days.ts';
import type {Correction} from './correction.ts';
import {holdsValue, literalsIn} from './literals.ts';
import {locateEdit, locateEvidence, type SpanEdit} from './locate.ts';
import {spliceNote} from './splice-note.ts';
import {markNote} from './supersede.ts';
import {findNewFault} from './well-formed.ts';

export type CheckedCorrection = {
	readonly choice: Choice;
	readonly edits: readonly SpanEdit[];
	/** The files that it changes. */
	readonly notes: readonly Note[];
	/** The passages that it changes. */
	readonly passages: readonly Evidence[];
	/** The passages that show it to be right. */
	readonly evidence: readonly Evidence[];
};

type Checkable = Omit<Correction, 'fact' | 'basis'>;

const supersededMark = 'Superseded';

/** Throws a `Rejection` that says what is wrong with the correction. */
export function checkCorrection(draft: Draft, correction: Checkable, today: Day): CheckedCorrection {
	const evidence = correction.evidence.map(each => locateEvidence(draft, each));
	const edits = correction.edits.map(edit => locateEdit(draft, edit));
	const sources = [...evidence.map(({note}) => note.text), correction.said ?? '', ...(correction.sources ?? [])];
	for (const edit of edits) {
		assertUnprotected(draft, edit);
		assertNothingInvented(edit, sources);
	}

	const linkFrom = (note: Note): string | undefined => {
		const target = evidence.find(each => each.note.file !== note.file && each.note.role === 'note')?.note;
		return target && `[[${wikiTarget(draft, note.path, target)}]]`;
	};
	const superseded = unique(edits.flatMap(({note, action}) => (action === 'supersede' ? note : [])));
	const marks = superseded.flatMap(note =>
		markNote(draft, note, supersededMark, `${supersededOn} ${today}${linkFrom(note) ? ` by ${linkFrom(note)}` : ''}.`),
	);
	const spans = [...marks, ...edits.filter(({action}) => action !== 'supersede')];
	const changes = [...groupBy(spans, ({note}) => note)].map(([note, own]) => {
		const status = superseded.includes(note) ? setStatus(draft, note, today) : [];
		const splices = [...spliceNote(note, own, retirementNote(today, linkFrom(note))), ...status];
		assertSound(note, note.edited(splices));
		return {note, splices};
	});

	const choice = accept(
		'Correct it',
		changes.map(({note, splices}) => rewrite(note, splices)),
		{
			removes: changes.flatMap(({note, splices}) => touchedBy(note, splices)),
			sources: [...sources, supersededMark, ...changes.flatMap(({note, splices}) => changedCode(note, splices))],
		},
	);
	return {
		choice: lossChecked(draft, choice),
		edits,
		notes: changes.map(({note}) => note),
		passages: edits.map(edit => quoteEdit(draft, edit)),
		evidence: evidence.flatMap(({note, range}) => (range ? quote(note, range) : [])),
	};
}

/** For a stage that offers a correction only if it passes. */
export function choiceFor(draft: Draft, correction: Checkable, today: Day): Choice | undefined {
	const [choice] = keepValid(
		[correction],
		() => undefined,
		each => checkCorrection(draft, each, today).choice,
	);
	return choice;
}

function quoteEdit(draft: Draft, edit: SpanEdit): Evidence {
	const {note, action, from} = edit;
	const under = headingsOver(note.entry ? note : draft.entryFileOf(note.path)?.entryAt(from));
	return {...quote(note, action === 'supersede' ? (note.claims[0] ?? edit) : edit), ...(under && {under})};
}

function assertUnprotected(draft: Draft, {note, action, from, to}: SpanEdit): void {
	const reason = [
		note.unwritable,
		whyInstructionIsFixed(draft, note),
		note.role !== 'note' &&
			(!['index', 'entries', 'instruction'].includes(note.role) || action === 'supersede') &&
			'it is not a note',
		note.fields.pinned && 'it is pinned',
		note.frontmatter?.problem && 'its frontmatter is broken',
		note.locked.some(locked => action === 'supersede' || overlaps(locked, {from, to})) && 'that text is locked',
	].find(each => typeof each === 'string');
	if (reason) throw new Rejection(`${note.origin} cannot be edited: ${reason}`);
}

/** A transaction writes nothing outside its root, and an unattended run never opens a repository. */
function whyInstructionIsFixed(draft: Draft, note: Note): string | undefined {
	if (!isInstruction(draft, note)) return undefined;
	if (draft.instructions.includes(note)) return note.hasConflictMarkers ? 'it has git conflict markers' : undefined;
	return 'an instruction file is corrected only where dream is given the repository that holds it, or else by hand';
}

function assertNothingInvented({note, from, text}: SpanEdit, sources: readonly string[]): void {
	const isKnown = (literal: string): boolean =>
		[note.text, note.path, ...sources].some(source => holdsValue(source, literal));
	// In code every word is exact, and a comma between digits may part two values.
	const literals = codeAt(note, from)
		? (text.match(/(?:[\p{L}\p{N}]|(?<=\d)[.,](?=\d))+/gu) ?? []).filter(word => !word.split(',').every(isKnown))
		: literalsIn(text, note.text.slice(Math.max(0, from - 20), from));
	const invented = literals.find(literal => !isKnown(literal));
	if (invented) throw new Rejection(`"${invented}" is not in ${note.origin}, in its evidence or in your own words`);
}

/** The code block or span that a position is inside. */
function codeAt({blocks, text}: Note, position: number): Range | undefined {
	const block = rangeAt(blocks, position);
	if (!block || block.kind === 'code') return block;
	return findMarkPairs(text, block).find(
		({kind, opening, closing}) => kind === 'code' && opening.to <= position && position < closing.from,
	);
}

/** Each piece of code that a splice changes, as it reads afterwards. Its new words have been checked one by one. */
function changedCode(note: Note, splices: readonly Splice[]): string[] {
	return unique(splices.flatMap(({from}) => codeAt(note, from) ?? [])).map(code => {
		const inside = splices.filter(splice => overlaps(code, splice) || contains(code, splice));
		return spliceRange(note.text, code, inside);
	});
}

function assertSound(before: Note, after: Note): void {
	if (after.text === before.text) throw new Rejection(`it changes nothing in ${before.origin}`);
	const isRaised = after.fields.pinned !== before.fields.pinned || after.fields.authority !== before.fields.authority;
	const fault = isRaised ? 'change a pin or an authority' : findNewFault(before, after);
	if (fault) throw new Rejection(`it would ${fault} in ${before.origin}`);
}

/** Where a bare `superseded` has a note pruned unattended, the day keeps it for a person to decide on. */
function setStatus({kb}: Draft, note: Note, today: Day): Splice[] {
	const status = kb.layout.trust.pruneObsolete === 'safe' ? `superseded on ${today}` : 'superseded';
	return note.frontmatter ? changeFields(note, {status}).splices : [];
}

/** The fields and sentences that the splices reach into. A splice can join or part sentences, so their blocks count too. */
function touchedBy(note: Note, splices: readonly Splice[]): Removal[] {
	const ranges = [...(note.frontmatter?.entries ?? []), ...note.claims, ...note.blocks.map(({content}) => content)];
	const touched = ranges.filter(range => splices.some(({from, to}) => from <= range.to && range.from <= to));
	return unique(touched.map(({from, to}) => note.text.slice(from, to))).map(text => removal(note, text));
}
