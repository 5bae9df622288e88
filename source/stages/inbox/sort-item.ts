import {isDeepStrictEqual} from 'node:util';
import {environmentsIn} from '../../compare/claims/scope.ts';
import {repeatsForgottenFact} from '../../compare/decided.ts';
import {hasDisclaimer} from '../../compare/duplicates/descriptions.ts';
import {differInOneWord} from '../../compare/duplicates/one-word.ts';
import {profileOf, wordIdsOf} from '../../compare/neighbours/profile.ts';
import {relate} from '../../compare/relate.ts';
import {captionOf, descriptionOf, isAssertion, statementsOf, tokensOfBlock} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import {rewrite} from '../../kb/edits.ts';
import {whyNeedsPerson} from '../../kb/needs-person.ts';
import {mayRewrite} from '../../kb/protection.ts';
import {holdsDisclaimer} from '../../language/disclaimers.ts';
import {hasId, isLiteral} from '../../language/tokens.ts';
import {blockText} from '../../note/blocks.ts';
import {isCoveredBy, namingHeadingOf, wordingOf} from '../../note/coverage.ts';
import {findValue} from '../../note/frontmatter.ts';
import {isUrl} from '../../note/link.ts';
import type {Note} from '../../note/note.ts';
import {addTo} from '../../support/collections.ts';
import {addDays, type Day, daysBetween} from '../../support/days.ts';
import {expired, markedObsolete, vague} from '../prune/candidates.ts';
import {passagesOf} from '../shared/passages.ts';
import {headsWhatFollows, refersBack} from '../shared/references.ts';
import type {Capture} from './capture.ts';
import {whyTransient} from './transient.ts';

/** Where an inbox item goes. One that waits stays in the inbox, and `reason` follows "It". */
export type Destination =
	| {readonly kind: 'new'}
	| {readonly kind: 'known' | 'join'; readonly note: Note}
	| {readonly kind: 'forgotten' | 'transient'; readonly reason: string};

/** The notes nearest in words that an item is compared with. */
const maxCandidates = 8;

/** A word in more notes than this tells none of them apart. */
const maxHolders = 500;

/** A note of this many claims is as long as notes should be. */
const maxClaimsToJoin = 25;

/** A bare heading of fewer words names a topic, and states nothing. */
const minWordsOfBareHeading = 3;

export class ItemSorter {
	readonly #draft: Draft;
	readonly #today: Day;
	readonly #holders = new Map<number, Note[]>();

	constructor(draft: Draft, today: Day) {
		this.#draft = draft;
		this.#today = today;
		for (const note of draft.notes) for (const word of profileOf(note).terms) addTo(this.#holders, word, note);
	}

	sort({item, words, day, subject}: Capture): Destination {
		const candidates = this.#nearest(words);
		const holder = candidates.find(
			note => holdsAll(note, words) && !hasOtherSubject(note, words, subject) && this.#isStaying(note, day),
		);
		if (holder) return {kind: 'known', note: holder};
		if (repeatsForgottenFact(words, this.#draft.kb.decisions))
			return {kind: 'forgotten', reason: 'repeats something that you had dream forget'};
		if (item.kind === 'file') return {kind: 'new'};

		const isTopic = item.kind === 'bare' && wordIdsOf(words).length < minWordsOfBareHeading;
		const reason = isTopic ? 'is a heading with nothing under it' : whyTransient(words);
		if (reason) return {kind: 'transient', reason};

		// Joining would hide a contradiction inside a note, where no conflict could settle it.
		const pairs = candidates.map(note => relate(note, words, {similarity: 0}));
		const [nearest] = candidates;
		const isContested = pairs.some(({disputes}) => disputes.length > 0) || pairs[0]?.areSiblings;
		const joins =
			nearest &&
			!isContested &&
			!hasOtherSubject(nearest, words, subject) &&
			belongsIn(nearest, words) &&
			this.#takesAdditions(nearest, day);
		return joins ? {kind: 'join', note: nearest} : {kind: 'new'};
	}

	/** Whether a note's date may be moved to the day on which its fact was seen again. */
	mayRedate(note: Note, day: Day): boolean {
		return day > note.lastChanged && this.#isOpen(note);
	}

	/** Whether prune has grounds against a note. */
	isPrunable(note: Note, today = this.#today): boolean {
		const ground = expired(note, this.#draft, today) ?? vague(note) ?? markedObsolete(note, this.#draft, undefined);
		return !note.fields.pinned && (ground !== undefined || note.fields.supersededBy.length > 0);
	}

	#nearest(item: Note): Note[] {
		const scores = new Map<Note, number>();
		for (const word of wordIdsOf(item)) {
			const holders = this.#holders.get(word) ?? [];
			for (const note of holders.slice(0, maxHolders))
				scores.set(note, (scores.get(note) ?? 0) + 1 + 1 / holders.length);
		}
		return [...scores]
			.sort(([, a], [, b]) => b - a)
			.slice(0, maxCandidates)
			.map(([note]) => note);
	}

	/** A fact seen again must not vanish into a note that is about to be pruned. */
	#isStaying(note: Note, day: Day): boolean {
		const daysGained = this.mayRedate(note, day) ? daysBetween(note.lastChanged, day) : 0;
		return !this.isPrunable(note, addDays(this.#today, -daysGained));
	}

	#isOpen(note: Note): boolean {
		const draft = this.#draft;
		return (
			draft.kb.layout.trust.rewrite === 'safe' &&
			note.fields.unreadable.length === 0 &&
			mayRewrite(note, draft, this.#today) &&
			whyNeedsPerson(draft, [rewrite(note, [])]) === undefined
		);
	}

	/** An item would take on the note's date, authority, sources and paths, and the heading that it lands under. */
	#takesAdditions(note: Note, day: Day): boolean {
		const {authority, sources, paths} = note.fields;
		return (
			!note.entry &&
			day >= note.lastChanged &&
			authority === undefined &&
			sources.length + paths.length + note.locked.length === 0 &&
			note.blocks.every(block =>
				block.kind === 'heading' ? block === note.titleHeading : !headsWhatFollows(note, block),
			) &&
			note.claims.length < maxClaimsToJoin &&
			this.#isOpen(note) &&
			!this.isPrunable(note)
		);
	}
}

/** A file with fields of its own, such as `pinned` or `sources`, holds more than its claims. */
function holdsAll(note: Note, item: Note): boolean {
	const titleOf = (each: Note): string | undefined => {
		const heading = namingHeadingOf(each);
		return heading && wordingOf(blockText(each.text, heading));
	};
	return (
		(item.frontmatter?.entries ?? []).every(({key, value}) =>
			isDeepStrictEqual(findValue(note.frontmatter, key), value),
		) &&
		[undefined, titleOf(note)].includes(titleOf(item)) &&
		note.fields.paths.length === 0 &&
		isCoveredBy(item, note) &&
		!hasDisclaimer(note)
	);
}

/** "Allergic to nuts" in `anna.md` is not known from a note that is headed "Ben". */
function hasOtherSubject(note: Note, item: Note, subject: string | undefined): boolean {
	if (subject === undefined || note.text.toLowerCase().includes(subject.toLowerCase())) return false;
	const title = note.titleHeading ? tokensOfBlock(note, note.titleHeading) : [];
	return holdsDisclaimer(subject) || (title.length > 0 && !title.some(({id}) => wordIdsOf(item).includes(id)));
}

function belongsIn(note: Note, item: Note): boolean {
	const words = wordIdsOf(item);
	const tokens = statementsOf(item).flatMap(statement => statement.tokens);
	const shared = words.filter(id => profileOf(note).terms.includes(id));
	const subject = new Set((descriptionOf(note) ?? statementsOf(note)[0])?.tokens.map(({id}) => id));
	const namesIt = tokens.some(token => isLiteral(token) && token.kind !== 'number' && shared.includes(token.id));
	const minShared = namesIt ? Math.max(2, words.length * 0.5) : Math.max(3, words.length * 0.6);
	// In a note about staging, or about one customer, a general remark would be narrowed.
	const limits = captionOf(note).filter(token => token.kind === 'name' || environmentsIn([token]).length > 0);
	return (
		shared.length >= minShared &&
		shared.some(id => subject.has(id)) &&
		limits.every(limit => hasId(tokens, limit.id)) &&
		standsAlone(item) &&
		!item.links.some(isUrl) &&
		!endsInLeadIn(note) &&
		!hasDisclaimer(note) &&
		!differInOneWord(note, item)
	);
}

function standsAlone(item: Note): boolean {
	const [block, ...others] = item.blocks;
	return (
		block !== undefined && others.length === 0 && statementsOf(item).every(isAssertion) && !refersBack(item, block)
	);
}

/** Whatever followed would be read as the rest of its last passage. */
function endsInLeadIn(note: Note): boolean {
	const last = passagesOf(note).at(-1);
	return last !== undefined && /[:：?？]\**$/.test(note.text.slice(last.from, last.to).trimEnd().slice(-3));
}
