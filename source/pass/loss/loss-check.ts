// The loss check looks only at the text before and after a change. It shares no code with the stages that it checks.
import type {Draft} from '../../kb/draft.ts';
import {type Applied, editedFiles} from '../../kb/edits.ts';
import type {Note} from '../../note/note.ts';
import {oneLine} from '../../support/text.ts';
import type {Choice} from '../proposal.ts';
import {type ClaimFates, checkClaims} from './claims-kept.ts';
import {checkFields} from './fields-kept.ts';
import {checkLiterals} from './nothing-invented.ts';
import {checkFollowedLinks} from './only-links-moved.ts';
import {checkProtection} from './protection-intact.ts';

/** Checks one choice by itself, before it is offered. The cost depends on its files alone. */
export function checkChoice(draft: Draft, choice: Choice, now = 0): ClaimFates {
	const edited = editedFiles(draft, choice.edits, now);
	const before = [...edited.keys()].flatMap(path => draft.files.get(path) ?? []);
	return checkFiles(
		before,
		[...edited.values()].filter(note => note !== undefined),
		draft,
		[choice],
	);
}

/** Checks what really came of accepted choices, by comparing the drafts rather than trusting the edits. */
export function checkApplied(draft: Draft, applied: Applied, choices: readonly Choice[]): ClaimFates {
	const missingFrom = (other: Draft, files: Draft['files']): Note[] =>
		[...files.values()].filter(note => other.files.get(note.path) !== note);
	const fates = checkFiles(
		missingFrom(applied.edited, draft.files),
		missingFrom(draft, applied.edited.files),
		draft,
		choices,
	);
	return {...fates, violations: [...fates.violations, ...checkFollowedLinks(draft, applied.edited, applied.draft)]};
}

function checkFiles(
	before: readonly Note[],
	after: readonly Note[],
	draft: Draft,
	choices: readonly Choice[],
): ClaimFates {
	const isProse = ({role}: Note): boolean => role !== 'state';
	const transition = {
		before: before.filter(isProse),
		after: after.filter(isProse),
		named: new Set(choices.flatMap(({removes}) => removes.map(({text}) => oneLine(text)))),
		sources: choices.flatMap(({sources = []}) => sources),
		unpinned: new Set(
			choices.flatMap(({edits, overridesPin}) =>
				overridesPin ? edits.map(({path}) => draft.files.get(path)?.origin ?? '') : [],
			),
		),
	};
	const fates = checkClaims(transition);
	const others = [checkFields(transition), checkLiterals(transition), checkProtection({...transition, before, after})];
	return {...fates, violations: [...fates.violations, ...others.flat()]};
}
