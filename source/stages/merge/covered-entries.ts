// Entries and sections that their file says twice. They are found by their words alone, however many copies there are.
import {contextKeyOf} from '../../compare/entries.ts';
import {statementsOf} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import {absorb} from '../../kb/edits.ts';
import type {EntryFile} from '../../kb/entries/entry-file.ts';
import {quoteEntry} from '../../kb/finding.ts';
import {isEditable} from '../../kb/protection.ts';
import {coverKeyOf, isCoveredBy} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';
import {rangeAt} from '../../note/splice.ts';
import {accept, attachedTo, type Offer} from '../../pass/proposal.ts';
import type {PassContext, Propose, StageResult} from '../../pass/stage.ts';
import {addTo, groupBy, maxBy, sumBy} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {plural} from '../../support/text.ts';
import {gistOf} from '../shared/describe.ts';
import {offerToDropSections, repeatedSectionsOf} from '../shared/repeated-sections.ts';
import type {Doubt} from './doubts.ts';
import {doubtAboutCopy, doubtAboutRemoval} from './entry-surroundings.ts';
import {mayNarrow} from './entry-wordings.ts';
import {pastedSectionsOf} from './pasted-sections.ts';

type Covered = {readonly entry: Note; readonly keeper: Note; readonly doubt?: Doubt};

/** Keeps a sentence that thousands of entries open with from costing their square. */
const maxKeepers = 50;

/** In words, of which a term counts twice. "Done" and "Not yet" may be meant each time. */
const minWeight = 4;

/** The sections that were pasted twice go in a step of their own, so that no doubt about another holds them up. */
export function proposeSections(trust: 'safe' | 'likely'): Propose {
	return draft => {
		const open = draft.entryFiles.filter(({file, memory}) => !memory.hasSeparators && isEditable(file, draft));
		const offers = open.flatMap(({file}) =>
			offerToDropSections(file, trust, trust === 'safe' ? pastedSectionsOf(file) : repeatedSectionsOf(file)),
		);
		return {offers: offers.map(offer => ({...offer, meta: {...offer.meta, section: 'merges'}}))};
	};
}

export async function proposeCovered(draft: Draft, {compare}: PassContext): Promise<StageResult> {
	const covered = draft.entryFiles.flatMap(findCovered);
	if (covered.length === 0) return {offers: []};
	const {disputed} = await compare(draft);
	const free = covered.filter(
		({entry, keeper}) => (!disputed.has(entry) || entry.text === keeper.text) && !isInRepeatedSection(draft, entry),
	);
	return {offers: [...groupBy(free, ({keeper, doubt}) => `${keeper.path} ${doubt?.reason}`).values()].flatMap(offerOf)};
}

/** Whether an entry's removal is offered as a repeat, so that no other merge may take it if the owner leaves it. */
export function isRepeat(draft: Draft, note: Note): boolean {
	const entryFile = note.entry && draft.entryFileOf(note.path);
	return entryFile !== undefined && (coveredEntriesOf(entryFile).has(note) || isInRepeatedSection(draft, note));
}

const coveredEntriesOf = memoize((entryFile: EntryFile) => new Set(findCovered(entryFile).map(({entry}) => entry)));

function isInRepeatedSection(draft: Draft, entry: Note): boolean {
	const entryFile = draft.entryFileOf(entry.path);
	if (!entryFile || entryFile.memory.hasSeparators) return false;
	return rangeAt(repeatedSectionsOf(entryFile.file), entryFile.placeOf(entry)?.from ?? -1) !== undefined;
}

const findCovered = memoize((entryFile: EntryFile): Covered[] => {
	const entries = entryFile.entries().filter(({claims, blocks}) => claims.length > 0 && !blocks[0]?.isStep);
	const keysOf = (entry: Note): string[] => entry.claims.map(claim => contextKeyOf(entry) + coverKeyOf(entry, claim));
	const isMarked = (entry: Note): boolean => entryFile.placeOf(entry)?.marker !== undefined;
	const copies = [...groupBy(entries, entry => keysOf(entry).join('\0')).values()].flatMap(all => {
		const first = all.find(({unwritable}) => unwritable) ?? all.find(isMarked) ?? all[0];
		return first ? {first, all} : [];
	});
	const holders = new Map<string, Note[]>();
	for (const {first} of copies) for (const key of new Set(keysOf(first))) addTo(holders, key, first);

	const doubtAbout = (entry: Note, twin: Note, keeper: Note): Doubt | undefined => {
		// Hermes itself reads equal entries as one.
		if (entryFile.memory.client === 'Hermes') return undefined;
		const doubt = doubtAboutCopy(entryFile, entry, twin);
		if (doubt) return doubt;
		if (isMarked(entry) && entry.entry?.attached[0] !== keeper.entry?.attached[0])
			return {trust: 'likely', reason: 'its marker goes with it, so its client may write it again'};
		return sumBy(statementsOf(entry), ({tokens, termIds}) => tokens.length + termIds.length) < minWeight
			? {trust: 'likely', reason: 'it may be meant each time'}
			: undefined;
	};
	const doubtAboutPart = (entry: Note, keeper: Note): Doubt => {
		if (mayNarrow(keeper, entry)) return {trust: 'optional', reason: 'the rest of that entry may narrow it'};
		const doubts = [doubtAboutRemoval(entryFile, entry), doubtAboutCopy(entryFile, entry, keeper)];
		return doubts.find(Boolean) ?? {trust: 'likely', reason: 'it says more'};
	};
	const covered = copies.flatMap(({first, all}) => {
		const others = (holders.get(keysOf(first)[0] ?? '') ?? []).slice(0, maxKeepers);
		const longer = maxBy(
			others.filter(other => other.claims.length > first.claims.length && isCoveredBy(first, other)),
			({claims}) => claims.length,
		);
		const kept = all.indexOf(first);
		return all.flatMap((entry, index): Covered | [] => {
			const twin = all[index + Math.sign(kept - index)] ?? first;
			if (entry !== first) return {entry, keeper: first, doubt: doubtAbout(entry, twin, first)};
			return longer && all.length === 1 ? {entry, keeper: longer, doubt: doubtAboutPart(entry, longer)} : [];
		});
	});
	const going = new Set(covered.map(({entry}) => entry));
	return covered.filter(({entry, keeper}) => !entry.unwritable && !going.has(keeper));
});

/** The words are not named as removed, so that the loss check must find them in the keeper for itself. */
function offerOf(group: readonly Covered[]): Offer[] {
	const [first] = group;
	if (!first) return [];
	const {keeper, doubt} = first;
	const entries = group.map(({entry}) => entry);
	const notes = [keeper, ...entries];
	const edits = entries.map(entry => absorb(entry, keeper));
	const subject = entries.length === 1 ? 'the other says' : `${plural(entries.length, 'other')} say`;
	return [
		{
			trust: doubt?.trust ?? 'safe',
			notes,
			meta: {quotesEvidence: true},
			summary: gistOf(keeper),
			reason: `${keeper.path} says all that ${subject}, word for word${doubt ? `, but ${doubt.reason}` : ''}.`,
			evidence: notes.map(quoteEntry),
			choices: [accept('Drop the repeat', edits, {removes: entries.flatMap(attachedTo), keepers: [keeper.path]})],
		},
	];
}
