import type {Token} from '../../language/tokens.ts';
import {anyOf, wordPattern} from '../../language/word-lists.ts';
import type {Note} from '../../note/note.ts';
import {countShared} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {isTicket} from '../claims/scope.ts';
import {countCommon} from '../neighbours/profile.ts';
import {
	captionOf,
	headlineOf,
	isAssertion,
	type Statement,
	sortedIds,
	statementsWithDescription,
} from '../statements.ts';
import {staleness} from '../thresholds.ts';

/** A sign that one note has been made stale by the other. It only ranks pairs: it is too loose to propose anything. */
type StalenessHint = {
	/** From 0 to 1. */
	readonly strength: number;
	/** The sentence of each note that gave the sign, in the order that the notes were given. */
	readonly sentences: readonly [Statement, Statement];
};

type WeightedStatement = {
	readonly statement: Statement;
	readonly terms: readonly number[];
	readonly tickets: readonly number[];
	readonly weight: number;
};

const provisional = new RegExp(String.raw`\b${anyOf('provisional')}\b|\[ \]`, 'i');

const changed = wordPattern('changes');

/** Looks for a sentence that tells of a change in what the other note is about, or in what it leaves unfinished. */
export function findStalenessHint(a: Note, b: Note): StalenessHint | undefined {
	const forward = findStrongestHint(b, a);
	const backward = findStrongestHint(a, b);
	if (!backward || backward.strength <= (forward?.strength ?? 0)) return forward;
	return {strength: backward.strength, sentences: [backward.sentences[1], backward.sentences[0]]};
}

/** Whether a note's very name or description says that something changed. */
export const announcesChange = memoize((note: Note): boolean =>
	changed.test(`${note.stem.replace(/[_-]/g, ' ')} ${note.fields.description ?? ''}`),
);

/** From 0 to 1: how many words two file names share, as those of a series do. */
export function nameLikeness(a: Note, b: Note): number {
	const mine = nameWordsOf(a);
	const theirs = nameWordsOf(b);
	return countShared(mine, theirs) / Math.sqrt(mine.size * theirs.size);
}

const nameWordsOf = memoize((note: Note) => new Set(note.stem.toLowerCase().split(/[\s_-]+/)));

function findStrongestHint(later: Note, earlier: Note): StalenessHint | undefined {
	let best: StalenessHint | undefined;
	const changes = changesIn(later);
	const changeable = changes.length > 0 ? changeableIn(earlier) : [];
	for (const change of changes) {
		for (const old of changeable) {
			const words = countCommon(old.terms, change.terms) / Math.sqrt(smoothedSize(old) * smoothedSize(change));
			const tickets = countCommon(old.tickets, change.tickets) / Math.max(1, old.tickets.length, change.tickets.length);
			const strength = Math.min(1, words * old.weight + tickets * staleness.ticketWeight);
			if (strength > (best?.strength ?? 0)) best = {strength, sentences: [old.statement, change.statement]};
		}
	}
	return best;
}

function smoothedSize({terms}: WeightedStatement): number {
	return terms.length + staleness.lengthSmoothing;
}

const changesIn = memoize((note: Note): WeightedStatement[] => statementsMatching(changed, note, 1));

/** What a later change could make stale: the note's subject, and less surely anything that it calls unfinished. */
const changeableIn = memoize((note: Note): WeightedStatement[] => {
	const subject = headlineOf(note);
	return [
		...(subject ? [withWeight(subject, [...captionOf(note), ...subject.tokens], 1)] : []),
		...statementsMatching(provisional, note, staleness.provisionalWeight),
	];
});

function statementsMatching(pattern: RegExp, note: Note, weight: number): WeightedStatement[] {
	const statements = pattern.test(note.text) ? statementsWithDescription(note, isAssertion) : [];
	return statements
		.filter(({claim}) => pattern.test(claim.text))
		.slice(0, staleness.maxStatements)
		.map(statement => withWeight(statement, statement.tokens, weight));
}

function withWeight(statement: Statement, tokens: readonly Token[], weight: number): WeightedStatement {
	return {statement, weight, terms: sortedIds(tokens), tickets: sortedIds(tokens.filter(isTicket))};
}
