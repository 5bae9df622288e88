import {compareClaims, diverges} from '../../compare/compare-claims.ts';
import {CoverIndex} from '../../compare/cover.ts';
import {factKey, isFact} from '../../compare/fingerprint.ts';
import {profileOf, wordIdsOf} from '../../compare/profile.ts';
import {relate} from '../../compare/relate.ts';
import {environmentsIn} from '../../compare/separation.ts';
import {
	descriptionOf,
	isAssertion,
	type Statement,
	settingKey,
	settingOf,
	statementsOf,
	tokensOfBlock,
} from '../../compare/statements.ts';
import {isLiteral} from '../../compare/tokens.ts';
import type {Draft} from '../../kb/draft.ts';
import {mayRewrite} from '../../kb/protection.ts';
import type {Note} from '../../note/note.ts';
import {addTo} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {expired, markedObsolete, vague} from '../pruning/candidates.ts';

/** Where an inbox item goes. */
export type Destination =
	{readonly kind: 'passing' | 'forgotten' | 'new'} | {readonly kind: 'known' | 'join'; readonly note: Note};

const chatter =
	/^(?:(?:brb|afk|lol|ok(?:ay)?|thanks?(?: you)?|thx|hi|hello|hey|bye|good (?:morning|night)|test(?:ing)?|asdf\w*|never ?mind|ignore this|done|got it|sounds good|lunch)\b[\s,.!]*)+$|^(?:brb|afk)\b|^(?:(?:i'?m |i am )?(?:currently|right now,?|just) (?:waiting|running|restarting|rebuilding|looking|checking|debugging)|remind me in \d+ min)/i;

const mostCandidates = 8;

/** Decides about items one after another, so that a fact captured twice is kept once. */
export class ItemSorter {
	readonly #draft: Draft;
	readonly #today: Day;
	readonly #holders = new Map<number, Note[]>();
	readonly #taken = new CoverIndex<Statement & {note: Note}>();

	constructor(draft: Draft, today: Day) {
		this.#draft = draft;
		this.#today = today;
		for (const note of draft.notes) for (const word of profileOf(note).terms) addTo(this.#holders, word, note);
	}

	/** `item` is the item read as a note of its own. */
	sort(item: Note): Destination {
		const statements = statementsOf(item);
		if (!item.frontmatter && isPassing(item)) return {kind: 'passing'};
		const candidates = this.#nearest(item);
		const holder = candidates.find(note => this.#holdsAll(note, item)) ?? this.#takenAlready(item);
		if (holder) return {kind: 'known', note: holder};
		if (
			statements.some(
				statement => isFact(statement) && this.#draft.kb.decisions.has('forgotten', factKey(statement.tokens)),
			)
		)
			return {kind: 'forgotten'};

		// Joining would hide a contradiction inside a note, where no conflict could settle it.
		const pairs = candidates.map(note => relate(note, item, {similarity: 0}));
		const [best] = pairs;
		const isContested = pairs.some(({disputes}) => disputes.length > 0) || best?.areSiblings;
		return best && !isContested && this.#belongsIn(best.notes[0], item)
			? {kind: 'join', note: best.notes[0]}
			: {kind: 'new'};
	}

	/** Tells the sorter where an item went. */
	record(item: Note, note: Note): void {
		for (const statement of statementsOf(item)) this.#taken.add({...statement, note});
	}

	#nearest(item: Note): Note[] {
		const scores = new Map<Note, number>();
		for (const word of wordIdsOf(item)) {
			const holders = this.#holders.get(word) ?? [];
			for (const note of holders.slice(0, 500)) scores.set(note, (scores.get(note) ?? 0) + 1 + 1 / holders.length);
		}
		return [...scores]
			.sort(([, a], [, b]) => b - a)
			.slice(0, mostCandidates)
			.map(([note]) => note);
	}

	#holdsAll(note: Note, item: Note): boolean {
		const kept = new CoverIndex([...statementsOf(note), descriptionOf(note) ?? []].flat());
		const isSame = (statement: Statement, keeper: Statement): boolean => {
			const match = compareClaims(keeper.tokens, statement.tokens);
			const setting = settingKey(item, statement.claim.block);
			const heading = settingOf(note, keeper.claim.block).flatMap(block => tokensOfBlock(note, block));
			const isGeneral =
				setting === '' && environmentsIn(heading).length === 0 && heading.every(({kind}) => kind !== 'negation');
			return (isGeneral || settingKey(note, keeper.claim.block) === setting) && !(match && diverges(match));
		};
		return (
			isPlain(item) &&
			this.#isStaying(note) &&
			statementsOf(item).every(statement => kept.find(statement, keeper => isSame(statement, keeper)))
		);
	}

	#takenAlready(item: Note): Note | undefined {
		const [first, ...others] = statementsOf(item).map(
			statement => this.#taken.find(statement, ({tokens}) => tokens.length <= statement.tokens.length + 1)?.note,
		);
		return isPlain(item) && others.every(note => note === first) ? first : undefined;
	}

	/** A fact seen again today must not vanish into a note that is about to be pruned. */
	#isStaying(note: Note): boolean {
		const ground =
			expired(note, this.#draft, this.#today) ?? vague(note) ?? markedObsolete(note, this.#draft, undefined);
		return note.fields.pinned || (!ground && note.fields.supersededBy.length === 0);
	}

	/** Only a short note with no sections takes an addition, since anywhere else the item could land under the wrong heading. */
	#belongsIn(note: Note, item: Note): boolean {
		const words = wordIdsOf(item);
		const shared = words.filter(id => profileOf(note).terms.includes(id));
		const subject = new Set([...((descriptionOf(note) ?? statementsOf(note)[0])?.tokens ?? [])].map(({id}) => id));
		const namesIt = statementsOf(item).some(({tokens}) =>
			tokens.some(token => isLiteral(token) && token.kind !== 'number' && shared.includes(token.id)),
		);
		const isAboutIt =
			shared.some(id => subject.has(id)) &&
			(shared.length >= Math.max(3, words.length * 0.6) ||
				(namesIt && shared.length >= Math.max(2, words.length * 0.5)));
		const hasRoom =
			note.blocks.every(block => block.kind !== 'heading' || block === note.titleHeading) &&
			note.locked.length === 0 &&
			note.claims.length < 25;
		const isOpen =
			this.#draft.kb.layout.trust.rewrite === 'safe' &&
			mayRewrite(note, this.#draft, this.#today) &&
			note.fields.authority === undefined;
		return (
			isAboutIt &&
			hasRoom &&
			isOpen &&
			!item.frontmatter &&
			statementsOf(item).every(isAssertion) &&
			this.#isStaying(note)
		);
	}
}

/** Only what is plainly of the moment, and holds no name or value. When unsure, the words are kept. */
function isPassing(item: Note): boolean {
	const statements = statementsOf(item).filter(({claim}) => claim.block.kind !== 'heading');
	const isChatter = ({claim, tokens}: Statement): boolean =>
		tokens.length <= 10 &&
		chatter.test(claim.text) &&
		!tokens.some(({kind}) => kind === 'code' || kind === 'link' || kind === 'name' || kind === 'because');
	return statements.every(isChatter);
}

/** A file with fields of its own, such as `pinned` or `sources`, holds more than its claims. */
function isPlain(item: Note): boolean {
	return item.claims.length > 0 && item.frontmatter === undefined;
}
