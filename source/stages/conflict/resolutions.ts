import type {Dispute} from '../../compare/pair.ts';
import {statementsOf} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import {rewrite} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import {isEditable, settledDecision} from '../../kb/protection.ts';
import type {Note} from '../../note/note.ts';
import {type Choice, type ChoiceKind, type Contender, changeFields, updatedField} from '../../pass/proposal.ts';
import {unique} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {amendNote, correctPassages, type Defeat, deleteNote, type Party, supersedeNote} from './defeats.ts';
import type {LoneLiteralTest} from './lone-literals.ts';

type Options = {
	readonly today: Day;
	/** The dispute, where rules raised it. */
	readonly dispute?: Dispute;
	/** Without it, a loser that says anything else stays in every layout. */
	readonly holdsLoneLiteral?: LoneLiteralTest;
};

/**
 * The ways for each of two notes to win: `a` and `b` do what the layout calls for, and `a-alt` and `b-alt` the other
 * thing, deleting the whole note instead of correcting it or the reverse. Protected text cannot lose, so some may be missing.
 */
export function resolutionsOf(draft: Draft, [a, b]: readonly [Party, Party], options: Options): Choice[] {
	const winning = (side: 'a' | 'b', winner: Party, loser: Party): Choice[] =>
		defeatsOf(draft, winner, loser, options)
			.filter(defeat => defeat !== undefined)
			.map((defeat, index) => choiceOf(draft, index === 0 ? side : `${side}-alt`, winner.note, defeat, options.today));
	return [...winning('a', a, b), ...winning('b', b, a)];
}

/** The resolutions, and last the answer that both are true, which dismisses the disputes with these keys. */
export function withBothTrue(resolutions: readonly Choice[], disputeKeys: readonly string[]): [Choice, ...Choice[]] {
	const bothTrue: Choice = {
		kind: 'both',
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

function defeatsOf(draft: Draft, winner: Party, loser: Party, options: Options): (Defeat | undefined)[] {
	const {today, dispute, holdsLoneLiteral} = options;
	const contest = {draft, winner, loser, today};
	const kind = dispute?.sides[0].note === loser.note ? dispute.kind : undefined;
	const deletion = deleteNote(contest);
	if (kind === 'amended') return [amendNote(contest), deletion];

	const correction = kind === 'replaced' ? supersedeNote(contest) : correctPassages(contest);
	const deletes =
		holdsNothingElse(loser) || (draft.kb.layout.deletesLoser && holdsLoneLiteral?.(loser, winner.note) === false);
	// Where the note should stay and cannot be corrected, deleting it is no answer to fall back on.
	if (!deletes) return correction ? [correction, deletion] : [];
	return [deletion, correction];
}

function choiceOf(draft: Draft, kind: ChoiceKind, winner: Note, defeat: Defeat, today: Day): Choice {
	const choice = {...defeat, kind};
	if (winner.entry || !isEditable(winner, draft)) return choice;
	const {splices, removes} = changeFields(winner, updatedField(winner, today, draft.kb.layout));
	return {
		...choice,
		edits: [...defeat.edits, rewrite(winner, splices)],
		removes: [...defeat.removes, ...removes],
		remembers: [settledDecision(winner, today)],
	};
}

function holdsNothingElse({note, sides}: Party): boolean {
	const saysSomething = statementsOf(note).filter(
		({claim, tokens}) => claim.block.kind !== 'heading' && tokens.some(({isTerm}) => isTerm),
	);
	return saysSomething.every(statement => sides.some(side => side.statement === statement));
}
