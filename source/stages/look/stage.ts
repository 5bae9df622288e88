import {covers} from '../../compare/claims/cover.ts';
import {isLog} from '../../compare/conflicts/logs.ts';
import {hasUpdateLink, isSuperseded} from '../../compare/conflicts/supersession.ts';
import {areNumberedApart, areTwoFacts} from '../../compare/entries.ts';
import type {Pair, PairEvidence} from '../../compare/pair.ts';
import {pairKey} from '../../kb/decision-keys.ts';
import type {Decision} from '../../kb/decisions.ts';
import type {Draft} from '../../kb/draft.ts';
import {quote} from '../../kb/finding.ts';
import {mayRemove} from '../../kb/protection.ts';
import type {Note} from '../../note/note.ts';
import type {Choice, Contender, Offer} from '../../pass/proposal.ts';
import type {PassContext, Stage, StageResult} from '../../pass/stage.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import type {Day} from '../../support/days.ts';
import {shorten} from '../../support/text.ts';
import type {Party} from '../conflict/defeats.ts';
import {resolutionsOf} from '../conflict/resolutions.ts';
import {rankNotes} from '../conflict/winner.ts';
import {finishMerging, mayShareAFile, mergePair} from '../merge/merged-note.ts';

const maxPairs = 10;
const minSimilarity = 0.3;

export const look: Stage = {
	name: 'look',
	purpose: 'pairs that are worth a look, but that rules cannot decide',
	meta: {section: 'other', rule: 'worth-a-look', severity: 'info', aside: {name: 'pairs worth a look', key: 'l'}},
	runsOnce: true,
	steps: [proposePairs],
};

async function proposePairs(draft: Draft, {compare, today, isUnattended}: PassContext): Promise<StageResult> {
	if (isUnattended) return {offers: []};
	const {eachPair, disputed} = await compare(draft);
	const taken = new Set(disputed);
	const isFree = (note: Note): boolean => !taken.has(note) && !isSuperseded(note);
	const offers: Offer[] = [];
	for await (const pair of eachPair(isFree)) {
		const {notes, relation, similarity, areSiblings, isSuspect} = pair;
		const isWorthALook = isSuspect || (!areSiblings && similarity >= minSimilarity && !notes.every(isLog));
		if (relation !== 'related' || !isWorthALook || areTwoFacts(...notes) || areNumberedApart(...notes)) continue;
		if (!notes.every(isFree) || hasUpdateLink(draft, ...notes)) continue;
		const evidence = pair.evidence();
		if (!evidence || draft.kb.decisions.has('dismissed', evidence.key)) continue;
		for (const note of notes) taken.add(note);
		offers.push(offerOf(draft, pair, evidence, today));
		if (offers.length === maxPairs) break;
	}
	return {offers};
}

function offerOf(draft: Draft, pair: Pair, {ranges}: PairEvidence, today: Day): Offer {
	const {notes, similarity} = pair;
	const ranking = rankNotes(...notes);
	const contenderOf = (note: Note): Contender => ({
		note,
		passages: [quote(note, ranges[note === notes[0] ? 0 : 1])],
		words: [],
	});
	const contenders = [contenderOf(ranking.notes[0]), contenderOf(ranking.notes[1])] as const;
	const dismissal: Choice = {
		kind: 'dismiss',
		label: 'leave both, and do not ask again',
		edits: [],
		removes: [],
		// The key hashes both notes, and few pairs are ever dismissed.
		get remembers(): Decision[] {
			return [{kind: 'dismissed', key: pairKey(notes)}];
		},
	};
	return {
		trust: 'optional',
		notes: ranking.notes,
		summary: shorten(maskSecrets(ranking.notes[0].title), 80),
		reason: `The notes are ${Math.round(similarity * 100)}% alike, and these sentences speak of the same thing. ${ranking.reason}`,
		evidence: contenders.flatMap(({passages}) => passages),
		choices: [dismissal],
		moreChoices: () => [...merger(draft, notes, today), ...resolutions(draft, pair, ranking.notes, today)],
		contenders,
		isUnranked: true,
	};
}

function resolutions(draft: Draft, pair: Pair, [first, second]: readonly [Note, Note], today: Day): Choice[] {
	const suspects = pair.suspects();
	// Where the two sentences agree, neither can be the wrong one.
	if (!suspects || covers(...suspects) || covers(suspects[1], suspects[0])) return [];
	const partyOf = (note: Note): Party => ({
		note,
		sides: [{note, statement: suspects[note === pair.notes[0] ? 0 : 1], words: []}],
	});
	return resolutionsOf(draft, [partyOf(first), partyOf(second)], {today});
}

function merger(draft: Draft, notes: readonly [Note, Note], today: Day): Choice[] {
	if (!mayShareAFile(draft, ...notes) || !notes.every(note => mayRemove(note, draft, today))) return [];
	return [{...finishMerging(draft, mergePair(draft, notes), today), kind: 'merge', label: 'merge them'}];
}
