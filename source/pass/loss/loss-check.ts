// The loss check looks only at the text before and after a change. It knows no stems or word lists, and shares no
// logic with the stages that it checks.
import type {Draft} from '../../kb/draft.ts';
import {type Applied, editedFiles} from '../../kb/edits.ts';
import type {Note} from '../../note/note.ts';
import {groupBy, sumBy, unique} from '../../support/collections.ts';
import type {Choice} from '../proposal.ts';
import {type ClaimFates, checkClaims} from './claims-kept.ts';
import {checkFields} from './fields-kept.ts';
import {checkLiterals} from './nothing-invented.ts';
import {checkFollowedLinks} from './only-links-moved.ts';
import {checkProtection} from './protection-intact.ts';

/** The files that a choice takes and leaves, and how they fared. */
type Checked = {readonly before: readonly Note[]; readonly after: readonly Note[]; readonly fates: ClaimFates};

const lastChecks = new WeakMap<Choice, Checked>();

/** Checks one choice by itself, before it is offered. The cost depends on its files alone. */
export function checkChoice(draft: Draft, choice: Choice, now = 0): ClaimFates {
	const edited = editedFiles(draft, choice.edits, now);
	const before = [...edited.keys()].flatMap(path => draft.at(path) ?? []);
	const after = [...edited.values()].filter(note => note !== undefined);
	const keepers = (choice.keepers ?? []).flatMap(path => draft.at(path) ?? []).filter(({path}) => !edited.has(path));
	const fates = checkFiles(before, after, keepers, draft, [choice]);
	lastChecks.set(choice, {before, after, fates});
	return fates;
}

/**
 * Checks what really came of accepted choices, by comparing the drafts rather than trusting the edits. Where a choice
 * has its files to itself, and the very notes that it was checked with went and came, that check stands.
 */
export function checkApplied(draft: Draft, applied: Applied, choices: readonly Choice[]): ClaimFates {
	const gone = missingFrom(applied.edited, draft);
	const come = missingFrom(draft, applied.edited);
	const editors = groupBy(
		choices.flatMap(choice => unique(choice.edits.map(({path}) => path))),
		path => path,
	);
	const fates: ClaimFates[] = [];
	const unchecked: Choice[] = [];
	for (const choice of choices) {
		const sharesAFile = choice.edits.some(({path}) => editors.get(path)?.length !== 1);
		const checked = sharesAFile || choice.keepers ? undefined : lastChecks.get(choice);
		if (checked?.before.every(note => gone.has(note)) && checked.after.every(note => come.has(note))) {
			for (const note of checked.before) gone.delete(note);
			for (const note of checked.after) come.delete(note);
			fates.push(checked.fates);
		} else {
			unchecked.push(choice);
		}
	}
	fates.push(checkFiles([...gone], [...come], keepersOf(unchecked, applied.edited), draft, unchecked));
	return {
		covered: sumBy(fates, ({covered}) => covered),
		removed: sumBy(fates, ({removed}) => removed),
		violations: [
			...fates.flatMap(({violations}) => violations),
			...checkFollowedLinks(draft, applied.edited, applied.draft),
		],
	};
}

/** Whole files, so that the result is checked without trusting how they are cut into entries. */
function keepersOf(choices: readonly Choice[], draft: Draft): Note[] {
	const paths = choices.flatMap(({keepers = []}) => keepers.map(path => draft.fileNameOf(path)));
	return unique(paths).flatMap(path => draft.files.get(path) ?? []);
}

function missingFrom(other: Draft, {files}: Draft): Set<Note> {
	return new Set([...files.values()].filter(note => other.files.get(note.path) !== note));
}

function checkFiles(
	before: readonly Note[],
	after: readonly Note[],
	keepers: readonly Note[],
	draft: Draft,
	choices: readonly Choice[],
): ClaimFates {
	const isProse = ({role}: Note): boolean => role !== 'state';
	const transition = {
		before: before.filter(isProse),
		after: after.filter(isProse),
		named: new Set(choices.flatMap(({removes}) => removes.map(({text}) => text))),
		sources: choices.flatMap(({sources = []}) => sources),
		unpinned: new Set(
			choices.flatMap(({edits, overridesPin}) =>
				overridesPin ? edits.map(({path}) => draft.at(path)?.origin ?? '') : [],
			),
		),
	};
	const withKeepers = {...transition, after: [...transition.after, ...keepers]};
	const {covered, removed, violations} = checkClaims(withKeepers);
	const others = [checkFields(withKeepers), checkLiterals(transition), checkProtection({...transition, before, after})];
	return {covered, removed, violations: violations.concat(...others)};
}
