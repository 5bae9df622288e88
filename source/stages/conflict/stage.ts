import {type Dispute, disputeKey, isSupersession, type Pair} from '../../compare/pair.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Note} from '../../note/note.ts';
import type {Offer} from '../../pass/proposal.ts';
import {type PassContext, type Stage, type StageResult, withJudge} from '../../pass/stage.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {addTo} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {shorten} from '../../support/text.ts';
import type {Party} from './defeats.ts';
import {type LoneLiteralTest, testForLoneLiterals} from './lone-literals.ts';
import {contenderOf, resolutionsOf, withBothTrue} from './resolutions.ts';
import {rankNotes} from './winner.ts';

type Options = {
	readonly today: Day;
	readonly disputesByNote: ReadonlyMap<Note, readonly Dispute[]>;
	readonly holdsLoneLiteral: LoneLiteralTest;
};

export const conflict: Stage = {
	name: 'conflict',
	purpose: 'settle claims that cannot both be true',
	meta: {section: 'conflicts', rule: 'conflict', severity: 'error'},
	steps: [withJudge(() => import('./judged.ts'), proposeConflicts)],
};

async function proposeConflicts(draft: Draft, {compare, today}: PassContext): Promise<StageResult> {
	const {conflicts, disputed} = await compare(draft);
	const disputesByNote = new Map<Note, Dispute[]>();
	for (const {notes, disputes} of conflicts)
		for (const dispute of disputes) for (const note of notes) addTo(disputesByNote, note, dispute);
	const options = {today, disputesByNote, holdsLoneLiteral: testForLoneLiterals(draft, disputed)};
	return {offers: conflicts.flatMap(pair => (pair.disputes[0] ? offerOf(draft, pair, pair.disputes[0], options) : []))};
}

const explanations: Readonly<Record<Dispute['kind'], string>> = {
	value: 'The claims match but for one value.',
	number: 'The claims give different numbers.',
	negation: 'One claim denies the other.',
	opposite: 'The claims use opposite words.',
	swap: 'The claims swap two roles.',
	replaced: 'One note is said to replace the other.',
	amended: 'One note is said to replace a part of the other.',
	retired: 'One note relies on something that the other says was given up.',
};

function explanationOf({kind, sides}: Dispute): string {
	const isSymbol = kind === 'opposite' && sides.every(({words}) => !/\p{L}/u.test(words.join('')));
	return isSymbol ? 'The claims differ in a symbol.' : explanations[kind];
}

function offerOf(draft: Draft, {notes, disputes}: Pair, main: Dispute, {disputesByNote, ...options}: Options): Offer {
	const supersession = disputes.find(isSupersession);
	const ranking = rankNotes(...notes, supersession?.sides[1].note);
	const partyOf = (note: Note): Party => ({
		note,
		sides: disputes.flatMap(({sides}) => sides.filter(side => side.note === note)),
		allDisputes: disputesByNote.get(note),
	});
	const parties = [partyOf(ranking.notes[0]), partyOf(ranking.notes[1])] as const;
	const contenders = [contenderOf(parties[0]), contenderOf(parties[1])] as const;

	const resolutions = resolutionsOf(draft, parties, {...options, dispute: main});
	const cannotLose = ['b', 'a'].flatMap((kind, index) =>
		resolutions.some(choice => choice.kind === kind)
			? []
			: `${'AB'[index]} cannot lose: ${whyProtected(ranking.notes[index])}.`,
	);
	return {
		trust: 'likely',
		notes: ranking.notes,
		summary: topicOf(main, ranking.notes[0]),
		reason: [explanationOf(main), ranking.reason, ...cannotLose].join(' '),
		evidence: contenders.flatMap(({passages}) => passages),
		choices: withBothTrue(resolutions, disputes.map(disputeKey)),
		contenders,
	};
}

/** The winner's claim with both values in it, as in "We deploy to Vercel / ECS". */
function topicOf({kind, sides}: Dispute, winner: Note): string {
	const [own, rival] = sides[0].note === winner ? sides : [sides[1], sides[0]];
	const text = maskSecrets(own.statement.claim.text).replace(/\*\*|[.。]$/g, '');
	const [word, rivalWord] = [own.words.at(-1), rival.words.join(' ')];
	const showsBoth =
		word &&
		rivalWord &&
		['value', 'number', 'opposite'].includes(kind) &&
		maskSecrets(rival.statement.claim.text).includes(rivalWord);
	const end = showsBoth ? text.lastIndexOf(word) + word.length : 0;
	return shorten(
		showsBoth && text.includes(word) ? `${text.slice(0, end)} / ${rivalWord}${text.slice(end)}` : text,
		80,
	);
}

function whyProtected(note: Note | undefined): string {
	if (note?.fields.pinned) return 'it is pinned';
	return note?.unwritable ?? (note?.locked.length ? 'its claim is locked' : 'its frontmatter is missing or broken');
}
