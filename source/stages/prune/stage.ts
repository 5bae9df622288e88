import type {Draft} from '../../kb/draft.ts';
import {remove, tidy} from '../../kb/edits.ts';
import {type Finding, quote} from '../../kb/finding.ts';
import {lowestTrust, type Trust} from '../../kb/layouts.ts';
import {mayRemove} from '../../kb/protection.ts';
import {holdsDisclaimer} from '../../language/disclaimers.ts';
import type {Note} from '../../note/note.ts';
import {isMarkedSuperseded} from '../../note/retired.ts';
import {rangeAt} from '../../note/splice.ts';
import {accept, changeFields, everythingIn, type Offer} from '../../pass/proposal.ts';
import type {PassContext, Stage, StageResult} from '../../pass/stage.ts';
import {maxBy} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {ageOf, expired, finishedPlan, type Ground, markedObsolete, saysItIsObsolete, vague} from './candidates.ts';

export const pruneHeldRule = 'prune-held';

/** For a note that is only old, or that the owner chose to keep as history. */
const aside = {name: 'old notes', key: 'o'};

export const prune: Stage = {
	name: 'prune',
	purpose: 'remove notes that are expired, vague or obsolete',
	meta: {section: 'prunes', rule: 'stale', severity: 'warning', quotesEvidence: true},
	steps: [proposePrunes],
};

async function proposePrunes(draft: Draft, {compare, today, isUnattended}: PassContext): Promise<StageResult> {
	const candidates = draft.noteFiles.flatMap(note => {
		const ground = strongestGround(note, draft, today);
		return ground && mayRemove(note, draft, today) ? [{note, ground}] : [];
	});
	if (candidates.length === 0) return {offers: []};

	const {disputed} = await compare(draft);
	const offers = candidates
		.filter(({note}) => !disputed.has(note))
		.map(({note, ground}) =>
			offerOf(
				note,
				ground.successor && isWarnedAgainst(note, draft) ? {...ground, successor: undefined} : ground,
				today,
			),
		);
	const safe = offers.filter(({trust}) => trust === 'safe');
	if (!isUnattended || safe.length <= 10 || safe.length <= draft.noteFiles.length / 4) return {offers};

	// So many at once is more often a wrong clock or a restored backup than a real clear-out.
	const message = `${safe.length} of ${draft.noteFiles.length} notes are due for pruning, which is too many to do unattended, so none was pruned. Review them with dream.`;
	const held: Finding = {
		rule: pruneHeldRule,
		severity: 'warning',
		notes: safe.flatMap(({notes}) => notes.map(({origin}) => origin)),
		message,
		evidence: [],
	};
	return {offers: offers.map(offer => ({...offer, trust: lowestTrust(offer.trust, 'likely')})), findings: [held]};
}

function strongestGround(note: Note, draft: Draft, today: Day): Ground | undefined {
	const grounds = [
		markedObsolete(note, draft, lastingSuccessor(note, draft, today)),
		expired(note, draft, today),
		vague(note),
		saysItIsObsolete(note),
		finishedPlan(note),
	];
	return maxBy(
		grounds.filter(ground => ground !== undefined),
		({trust}) => ['optional', 'likely', 'safe'].indexOf(trust),
	);
}

/** The note at the end of a chain of `superseded_by`, if that one is staying. */
function lastingSuccessor(note: Note, draft: Draft, today: Day): Note | undefined {
	const seen = new Set([note]);
	let last = note;
	while (last.fields.supersededBy.length > 0) {
		const entry = last.frontmatter?.entries.find(({key}) => /^superseded[_-]by$/.test(key));
		const link = last.links.find(({from}) => entry && from >= entry.from && from < entry.to);
		const next: Note | undefined = link && draft.resolver.noteAt(link, last.path);
		if (next?.role !== 'note' || seen.has(next)) return undefined;
		seen.add(next);
		last = next;
	}
	if (last === note || last.hasConflictMarkers) return undefined;
	const goesToo = markedObsolete(last, draft, undefined) ?? expired(last, draft, today) ?? vague(last);
	return goesToo && goesToo.trust !== 'optional' && !last.fields.pinned ? undefined : last;
}

/** "Never follow [[old]]" must not come to say that of the successor, so such a link only loses its markup. */
function isWarnedAgainst(note: Note, {noteFiles, resolver}: Draft): boolean {
	return noteFiles.some(other =>
		other.links.some(
			link =>
				resolver.noteAt(link, other.path) === note && holdsDisclaimer(rangeAt(other.claims, link.from)?.text ?? ''),
		),
	);
}

function offerOf(note: Note, {trust, reason, quoted, successor, isAgeAlone}: Ground, today: Day): Offer {
	const pin = changeFields(note, {pinned: 'true'});
	return {
		trust: lowestTrust(trust, ceilingFor(note)),
		notes: [note],
		meta: isMarkedSuperseded(note) ? {aside, rule: false} : {aside: isAgeAlone ? aside : undefined},
		summary: `${note.fields.type}, ${ageOf(note, today)}d old`,
		reason,
		evidence: quoted ? [quote(note, quoted)] : [],
		choices: [
			accept('Delete', [remove(note, successor)], {removes: everythingIn(note)}),
			{kind: 'pin', label: 'Pin it instead', edits: [tidy(note, pin.splices)], removes: pin.removes},
		],
	};
}

/** A standing rule is not made wrong by age, and a date that cannot be read proves no age at all. */
function ceilingFor({fields}: Note): Trust {
	return fields.recall === 'always' || fields.authority === 'user' || fields.unreadable.length > 0
		? 'optional'
		: 'safe';
}
