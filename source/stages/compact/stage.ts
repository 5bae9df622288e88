import type {Draft} from '../../kb/draft.ts';
import {tidy} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import {lowestTrust, type Trust} from '../../kb/layouts.ts';
import {mayRewrite} from '../../kb/protection.ts';
import {blockText} from '../../note/blocks.ts';
import {type Claim, removeClaims} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {accept, type Offer, removal} from '../../pass/proposal.ts';
import {type PassContext, type Stage, type StageResult, withJudge} from '../../pass/stage.ts';
import {groupBy} from '../../support/collections.ts';
import {cachedIfEmpty} from '../../support/result-cache.ts';
import {plural} from '../../support/text.ts';
import {offerToDropSections} from '../shared/repeated-sections.ts';
import {cutFillerOpening, fillerOpeningOf, isFiller} from './filler.ts';
import {findRepeats} from './repeats.ts';

export const compact: Stage = {
	name: 'compact',
	purpose: 'drop repeated claims and filler, never a fact',
	meta: {section: 'other', rule: 'compact', severity: 'info'},
	steps: [
		proposeRepeats,
		withJudge(() => import('./judged-disputes.ts'), proposeCuts),
		withJudge(() => import('./judged.ts')),
	],
};

/** What an agent has appended twice is worth a person's time in any layout. */
function proposeRepeats(draft: Draft, {today}: PassContext): StageResult {
	const offers = draft.noteFiles.flatMap(note => {
		if (!mayRewrite(note, draft, today)) return [];
		const sections = offerToDropSections(note, 'likely');
		return sections.length > 0 || draft.kb.layout.isManaged ? sections : offerToDropParagraphs(note);
	});
	return {offers};
}

function offerToDropParagraphs(note: Note): Offer[] {
	const repeated = repeatedParagraphsOf(note);
	return offerOf(note, {repeated, empty: [], wordy: []}, {trust: 'likely', topic: 'paragraphs'});
}

const repeatedParagraphsOf = cachedIfEmpty('repeated-paragraphs', (note: Note): Claim[] => {
	const leads = new Set(note.blocks.map(({lead}) => lead));
	const paragraphs = note.blocks.filter(block => block.kind === 'paragraph' && !block.item && !leads.has(block));
	if (new Set(paragraphs.map(block => blockText(note.text, block))).size === paragraphs.length) return [];
	const cuts = cutsOf(note);
	const repeated = new Set(cuts && [...cuts.proved.repeated, ...cuts.doubtful.repeated]);
	const claimsByBlock = groupBy(note.claims, ({block}) => block);
	return paragraphs.flatMap(block => {
		const claims = claimsByBlock.get(block) ?? [];
		return claims.every(claim => repeated.has(claim)) ? claims : [];
	});
});

function proposeCuts(draft: Draft, {today}: PassContext): StageResult {
	const trust = draft.kb.layout.trust.compact;
	return {
		offers: trust
			? draft.noteFiles.flatMap(note => (mayRewrite(note, draft, today) ? offersFor(note, trust) : []))
			: [],
	};
}

/** Claims that are repeats, claims that are all filler, and claims that open with filler. */
type Cuts = {readonly repeated: readonly Claim[]; readonly empty: readonly Claim[]; readonly wordy: readonly Claim[]};

/** What is proved and what needs a person are two offers, so that the second does not hold up the first. */
function offersFor(note: Note, trust: Trust): Offer[] {
	const cuts = cutsOf(note);
	if (!cuts) return [];
	const {proved, doubtful} = cuts;
	if (trust !== 'safe') {
		const offered = new Set(repeatedParagraphsOf(note));
		const all = {
			...proved,
			repeated: [...proved.repeated, ...doubtful.repeated].filter(claim => !offered.has(claim)),
			empty: doubtful.empty,
		};
		return offerOf(note, all, {trust});
	}
	return [
		...offerOf(note, proved, {trust}),
		...offerOf(note, doubtful, {trust: lowestTrust(trust, 'likely'), topic: 'doubtful'}),
	];
}

function offerOf(note: Note, {repeated, empty, wordy}: Cuts, offer: Pick<Offer, 'trust' | 'topic'>): Offer[] {
	if (repeated.length + empty.length + wordy.length === 0) return [];
	const gone = [...repeated, ...empty].sort((a, b) => a.from - b.from);
	const splices = [...removeClaims(note.text, note.claims, gone), ...wordy.map(cutFillerOpening)];
	// Repeated claims are not named, so that the loss check must find their twins for itself.
	const filler = [...empty.map(({text}) => text), ...wordy.map(claim => fillerOpeningOf(claim).trim())];
	const counts = [
		repeated.length > 0 && plural(repeated.length, 'repeated claim'),
		filler.length > 0 && plural(filler.length, 'filler phrase'),
	];
	return [
		{
			...offer,
			notes: [note],
			summary: `drop ${counts.filter(Boolean).join(' and ')}`,
			reason: `The note says the same without ${filler
				.map(text => `"${text}"`)
				.concat(repeated.length > 0 ? 'the repeats' : [])
				.join(', ')}.`,
			evidence: [...gone, ...wordy].map(claim => quote(note, claim)),
			choices: [accept('Compact', [tidy(note, splices)], {removes: filler.map(text => removal(note, text))})],
		},
	];
}

const cutsOf = cachedIfEmpty('cuts', (note: Note): {proved: Cuts; doubtful: Cuts} | undefined => {
	const leads = new Set(note.blocks.map(({lead}) => lead));
	const isLoose = ({block, from}: Claim): boolean =>
		(block.kind === 'paragraph' || block.kind === 'item') &&
		!block.isStep &&
		!leads.has(block) &&
		!note.isLockedAt(from) &&
		note.text[block.from] !== '>';
	const {adjacent, others} = findRepeats(note, isLoose);
	const repeated = new Set([...adjacent, ...others]);
	// Under a lead-in such as "Never write:", filler is an example.
	const rest = note.claims.filter(claim => isLoose(claim) && !claim.block.lead && !repeated.has(claim));
	const empty = rest.filter(isFiller);
	const wordy = rest.filter(claim => fillerOpeningOf(claim) !== '' && !isFiller(claim));
	if (repeated.size + empty.length + wordy.length === 0) return undefined;
	// A twin stays as it is until its repeat has gone.
	const twins = new Set([...repeated].map(({text}) => text));
	return {
		proved: {repeated: adjacent, empty: [], wordy: wordy.filter(({text}) => !twins.has(text))},
		doubtful: {repeated: others, empty: empty.length < note.claims.length ? empty : [], wordy: []},
	};
});
