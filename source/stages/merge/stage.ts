import {type Pair, quoteSuspects} from '../../compare/pair.ts';
import {relate} from '../../compare/relate.ts';
import {merging as thresholds} from '../../compare/thresholds.ts';
import type {Draft} from '../../kb/draft.ts';
import {isTrustedAtLeast, lowestTrust, type Trust} from '../../kb/layouts.ts';
import {mayRemove} from '../../kb/protection.ts';
import type {Note} from '../../note/note.ts';
import type {Choice, Offer} from '../../pass/proposal.ts';
import {type PassContext, type Stage, type StageResult, withJudge} from '../../pass/stage.ts';
import {addTo, compareText} from '../../support/collections.ts';
import {gistOf} from '../shared/describe.ts';
import {isRepeat, proposeCovered, proposeSections} from './covered-entries.ts';
import {type Doubt, doubtAbout, doubtAboutJoin} from './doubts.ts';
import {compareWordings} from './merge-entries.ts';
import {
	absorbNote,
	finishMerging,
	foldedMerging,
	foldsShorter,
	type Merging,
	mayShareAFile,
	mostRecentFirst,
	startMerging,
} from './merged-note.ts';

/** Aliases grow with a group, and must stay well inside the frontmatter limit. */
const maxFrontmatter = 16 * 1024;

export const merge: Stage = {
	name: 'merge',
	purpose: 'join notes that say the same thing',
	meta: {section: 'merges', rule: 'duplicate', severity: 'warning'},
	steps: [
		proposeSections('safe'),
		proposeSections('likely'),
		proposeCovered,
		withJudge(() => import('./judged.ts'), proposeMerges),
	],
};

async function proposeMerges(draft: Draft, context: PassContext): Promise<StageResult> {
	const {compare, today, minTrust = 'optional'} = context;
	const comparison = await compare(draft);
	const isFree = (note: Note): boolean =>
		!comparison.disputed.has(note) && mayRemove(note, draft, today) && !isRepeat(draft, note);
	const duplicates = (await comparison.duplicates()).filter(
		({notes}) =>
			notes.every(isFree) &&
			mayShareAFile(draft, ...notes) &&
			!(notes[0].entry && compareWordings(...notes) === 'narrowed'),
	);

	// The surest merges choose their notes first, so a doubtful one never holds up a safe one.
	const taken = new Set<Note>();
	const trusts = (['safe', 'likely', 'optional'] as const).filter(trust => isTrustedAtLeast(trust, minTrust));
	const offers = trusts.flatMap(trust =>
		formGroups(
			draft,
			duplicates.filter(pair => trustOf(draft, pair) === trust),
			taken,
		).map(group => offerOf(draft, group, context)),
	);
	return {offers};
}

type Group = {readonly merging: Merging; readonly first: Pair};

function trustOf(draft: Draft, pair: Pair): Trust {
	const {mergeTrust = 'optional'} = pair;
	return mergeTrust === 'optional' ? mergeTrust : lowestTrust(mergeTrust, doubtOf(draft, pair)?.trust ?? 'safe');
}

function doubtOf(draft: Draft, pair: Pair): Doubt | undefined {
	return doubtAbout(pair) ?? doubtAboutJoin(draft, pair);
}

function formGroups(draft: Draft, pairs: readonly Pair[], taken: Set<Note>): Group[] {
	const pairsOf = new Map<Note, Pair[]>();
	for (const pair of pairs) for (const note of pair.notes) addTo(pairsOf, note, pair);
	const groups: Group[] = [];
	// A doubtful merge has two notes only, so there the best pair chooses first.
	const bases =
		pairs[0] && trustOf(draft, pairs[0]) === 'optional'
			? pairs.map(({notes}) => notes.toSorted(mostRecentFirst)[0] ?? notes[0])
			: [...pairsOf.keys()].sort(mostRecentFirst);
	for (const base of bases) {
		const first = taken.has(base)
			? undefined
			: pairsOf.get(base)?.find(({notes}) => notes.every(note => !taken.has(note)));
		if (first) groups.push({first, merging: growGroup(draft, base, first, pairsOf, taken)});
	}
	return groups;
}

/** Each further note is checked against the result so far, so A and C are never joined just because both resemble B. */
function growGroup(
	draft: Draft,
	base: Note,
	first: Pair,
	pairsOf: ReadonlyMap<Note, readonly Pair[]>,
	taken: Set<Note>,
): Merging {
	const second = first.notes[0] === base ? first.notes[1] : first.notes[0];
	let merging = absorbNote(draft, startMerging(base), second);
	taken.add(base).add(second);
	if (trustOf(draft, first) === 'optional') return merging;

	const members = [base, second];
	for (const member of members) {
		for (const {notes, similarity} of pairsOf.get(member) ?? []) {
			const candidate = notes.find(note => !taken.has(note));
			if (!candidate || merging.result.bodyFrom > maxFrontmatter) continue;
			const fits = (note: Note): boolean => {
				const pair = relate(note, candidate, {similarity});
				return (
					pair.overlap > thresholds.highOverlap &&
					pair.mergeTrust !== undefined &&
					isTrustedAtLeast(trustOf(draft, pair), trustOf(draft, first))
				);
			};
			if (!fits(base) || !fits(member) || !fits(merging.result) || !mayShareAFile(draft, merging.result, candidate))
				continue;
			merging = absorbNote(draft, merging, candidate);
			taken.add(candidate);
			members.push(candidate);
		}
	}
	return merging;
}

function offerOf(draft: Draft, {merging, first}: Group, {today, isUnattended}: PassContext): Offer {
	const [a, b] = first.notes;
	const overlap = `${Math.round(first.overlap * 100)}% of the smaller ${a.entry ? 'entry' : 'note'}'s words are in the other`;
	const folds = !isUnattended && (!a.entry || compareWordings(a, b) === 'alike') && foldsShorter(draft, merging);
	// An entry that says one thing twice is no better than two, so where the wordings differ one of them goes.
	const merged = folds && a.entry ? foldedMerging(draft, merging) : merging;
	const offersShorter = folds && !a.entry;
	const shorter = (): Choice[] => [
		{...finishMerging(draft, foldedMerging(draft, merging), today), kind: 'shorter', label: 'Shorter'},
	];
	return {
		trust: trustOf(draft, first),
		notes: [merging.base, ...merging.absorbed].sort((x, y) => compareText(x.origin, y.origin)),
		meta: {quotesEvidence: a.entry !== undefined},
		summary: gistOf(merged.result),
		reason: `${overlap}, ${caveatFor(draft, first)}.${offersShorter ? ' It keeps both wordings, and a review offers a shorter note.' : ''}`,
		evidence: quoteSuspects(first),
		choices: [finishMerging(draft, merged, today)],
		moreChoices: offersShorter ? shorter : undefined,
	};
}

function caveatFor(draft: Draft, pair: Pair): string {
	const doubt = doubtOf(draft, pair);
	if (doubt) return `but ${doubt.reason}`;
	if (pair.mergeTrust === 'safe') return 'and no matching claims differ';
	return pair.overlap > thresholds.highOverlap
		? 'but some of their sentences differ'
		: 'so they may say the same in other words';
}
