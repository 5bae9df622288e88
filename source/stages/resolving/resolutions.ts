import type {Side} from '../../compare/pair.ts';
import {descriptionOf, headlineOf, isAssertion, statementsOf} from '../../compare/statements.ts';
import {updateMarker} from '../../compare/supersession.ts';
import type {Draft} from '../../kb/draft.ts';
import {type Edit, remove, rewrite} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import {displayName} from '../../kb/kb.ts';
import {isEditable, settled} from '../../kb/protection.ts';
import {wikiTarget} from '../../kb/write-links.ts';
import {isRuleLabel, labelOf, removeClaims} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {appendParagraph, replaceRange} from '../../note/splice.ts';
import {
	type Choice,
	type Contender,
	changeFields,
	everythingIn,
	type Removal,
	removal,
	updatedField,
} from '../../pass/proposal.ts';
import {unique} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';

/** A note with its side of each dispute. */
export type Party = {readonly note: Note; readonly sides: readonly Side[]};

type Defeat = {readonly label: string; readonly edit: Edit; readonly removes: readonly Removal[]};

/** A short note that opens with the disputed claim exists to say just that. */
const mostClaimsOfOneFact = 4;

/**
 * The ways for each of two notes to win: `a` and `b` do what the layout calls for, and `a-alt` and `b-alt` the other
 * thing, deleting the whole note instead of the passage or the reverse. Protected text cannot lose, so some may be missing.
 */
export function resolutionsOf(
	draft: Draft,
	[a, b]: readonly [Party, Party],
	options: {today: Day; sparesNote: boolean},
): Choice[] {
	const winning = (key: string, winner: Party, loser: Party): Choice[] => {
		const [deletion, retirement] = [deleteNote(draft, winner.note, loser), retirePassages(draft, winner.note, loser)];
		const deletes =
			holdsNothingElse(loser) || (!options.sparesNote && (draft.kb.layout.deletesLoser || losesHeadline(loser)));
		const defeats = (deletes ? [deletion, retirement] : [retirement, deletion]).filter(defeat => defeat !== undefined);
		return defeats.map((defeat, index) =>
			choiceOf(draft, index === 0 ? key : `${key}-alt`, winner.note, defeat, options.today),
		);
	};
	return [...winning('a', a, b), ...winning('b', b, a)];
}

/** The resolutions, and last the answer that both are true, which dismisses the disputes with these keys. */
export function withBothTrue(resolutions: readonly Choice[], disputeKeys: readonly string[]): [Choice, ...Choice[]] {
	const bothTrue: Choice = {
		key: 'both',
		label: 'keep both, and do not ask again',
		edits: [],
		removes: [],
		remembers: disputeKeys.map(key => ({kind: 'dismissed', key})),
	};
	const [first = bothTrue, ...others] = [...resolutions, bothTrue];
	return [first, ...others];
}

export function contenderOf({note, sides}: Party): Contender {
	return {
		note,
		passages: sides.map(({statement}) => quote(note, statement.claim)),
		words: unique(sides.flatMap(({words}) => words)),
	};
}

function choiceOf(draft: Draft, key: string, winner: Note, defeat: Defeat, today: Day): Choice {
	const choice = {key, label: defeat.label, edits: [defeat.edit], removes: defeat.removes, sources: [updateMarker]};
	if (!isEditable(winner, draft)) return choice;
	const {splices, removes} = changeFields(winner, updatedField(winner, today, draft.kb.layout));
	return {
		...choice,
		edits: [defeat.edit, rewrite(winner, splices)],
		removes: [...defeat.removes, ...removes],
		remembers: [settled(winner, today)],
	};
}

function deleteNote(draft: Draft, winner: Note, {note}: Party): Defeat | undefined {
	if (!isEditable(note, draft) || note.locked.length > 0) return undefined;
	return {
		label: `delete ${displayName(draft.kb, note.origin)}`,
		edit: remove(note, winner),
		removes: everythingIn(note),
	};
}

function retirePassages(draft: Draft, winner: Note, {note, sides}: Party): Defeat | undefined {
	const claims = unique(sides.map(({statement}) => statement.claim)).sort((x, y) => x.from - y.from);
	const [first, ...others] = claims;
	if (!first || !isEditable(note, draft) || claims.some(({from}) => from < note.bodyFrom || note.isLockedAt(from)))
		return undefined;

	const pointer = `${updateMarker} [[${wikiTarget(draft, note.path, winner)}]].`;
	const splices =
		first.block.kind === 'row'
			? [...removeClaims(note.text, note.claims, claims), appendParagraph(note.text, pointer)]
			: [
					replaceRange(first, (isRuleLabel(labelOf(first.text)) ? labelOf(first.text) : '') + pointer),
					...removeClaims(note.text, note.claims, others),
				];
	return {
		label: `remove ${claims.length === 1 ? 'the passage' : `${claims.length} passages`} from ${displayName(draft.kb, note.origin)}`,
		edit: rewrite(note, splices),
		removes: claims.map(({text}) => removal(note, text)),
	};
}

function holdsNothingElse({note, sides}: Party): boolean {
	const saysSomething = statementsOf(note).filter(
		({claim, tokens}) => claim.block.kind !== 'heading' && tokens.some(({isTerm}) => isTerm),
	);
	return saysSomething.every(statement => sides.some(side => side.statement === statement));
}

function losesHeadline({note, sides}: Party): boolean {
	const side = sides.find(({statement}) => statement === headlineOf(note));
	if (!side) return false;
	const described = descriptionOf(note)?.tokens.map(({text}) => text.toLowerCase()) ?? [];
	const isShort = statementsOf(note).filter(isAssertion).length <= mostClaimsOfOneFact;
	const onlyExplains = statementsOf(note).every(
		({claim}) =>
			claim.block === side.statement.claim.block ||
			claim.block.kind === 'heading' ||
			labelOf(note.text.slice(claim.block.content.from, claim.to)) !== '',
	);
	return (isShort && onlyExplains) || side.words.some(word => described.includes(word.toLowerCase()));
}
