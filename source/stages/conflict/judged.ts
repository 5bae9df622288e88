import type {Side} from '../../compare/pair.ts';
import {choiceFor} from '../../correction/check.ts';
import type {Contradiction} from '../../judge/survey/note-question.ts';
import type {PairAnswer} from '../../judge/survey/pair-question.ts';
import {askSurvey, dismissalKey} from '../../judge/survey/survey.ts';
import type {Draft} from '../../kb/draft.ts';
import {isEditable} from '../../kb/protection.ts';
import type {Choice, Offer} from '../../pass/proposal.ts';
import type {CheckedAnswer} from '../../pass/question.ts';
import type {ProposeWithJudge} from '../../pass/stage.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import type {Day} from '../../support/days.ts';
import {shorten} from '../../support/text.ts';
import type {Party} from './defeats.ts';
import {withCorrections} from './judged-spec.ts';
import {contenderOf, resolutionsOf, withBothTrue} from './resolutions.ts';
import {rankNotes} from './winner.ts';

/** Adds the conflicts that a model found, between notes and within them. Like any conflict, they wait for a person. */
export const propose: ProposeWithJudge = async (draft, context, byRules) => {
	const {conflicts, contradictions} = await askSurvey(draft, context);
	const offers = [
		...(await byRules()).offers,
		...conflicts.map(checked => betweenNotes(draft, checked, context.today)),
		...contradictions.map(checked => withinNote(draft, checked, context.today)),
	];
	return {offers: await withCorrections(offers, draft, context)};
};

function betweenNotes(draft: Draft, {value, author}: CheckedAnswer<PairAnswer>, today: Day): Offer {
	const {sides, stale, reason} = value;
	const ranking = rankNotes(sides[0].note, sides[1].note, stale && sides.find(({note}) => note !== stale)?.note);
	const [a, b] = ranking.notes[0] === sides[0].note ? sides : [sides[1], sides[0]];
	// A model has pointed at one sentence, which is no ground for deleting the rest of its note.
	const choices = resolutionsOf(draft, [partyOf(a), partyOf(b)], {today});
	const why = stale === b.note ? 'The model takes B for stale.' : ranking.reason;
	return {...questionOver([a, b], choices), reason: `${reason} ${why}`, author};
}

function withinNote(draft: Draft, {value, author}: CheckedAnswer<Contradiction>, today: Day): Offer {
	const [stale, current] = value.sides;
	const losing = (kind: 'a' | 'b', {note, statement: {claim}}: Side): Choice[] => {
		const edits = [{note: note.origin, range: claim, action: 'remove'}] as const;
		const choice =
			isEditable(note, draft) && claim.from >= note.bodyFrom && choiceFor(draft, {evidence: [], edits}, today);
		return choice ? [{...choice, kind, label: `remove the sentence on line ${note.lineAt(claim.from)}`}] : [];
	};
	return {
		...questionOver([current, stale], [...losing('a', stale), ...losing('b', current)]),
		topic: dismissalKey(value.sides),
		reason: `The note contradicts itself. ${value.reason}`,
		author,
	};
}

function questionOver(sides: readonly [Side, Side], choices: readonly Choice[]): Omit<Offer, 'reason'> {
	const contenders = [contenderOf(partyOf(sides[0])), contenderOf(partyOf(sides[1]))] as const;
	return {
		trust: 'likely',
		notes: sides.map(({note}) => note),
		summary: shorten(maskSecrets(sides[0].statement.claim.text).replace(/\*\*|[.。]$/g, ''), 80),
		evidence: contenders.flatMap(({passages}) => passages),
		choices: withBothTrue(choices, [dismissalKey(sides)]),
		contenders,
	};
}

function partyOf(side: Side): Party {
	return {note: side.note, sides: [side]};
}
