import type {Token} from '../../language/tokens.ts';
import {anyOf, wordPattern} from '../../language/word-lists.ts';
import type {Note} from '../../note/note.ts';
import {countShared} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {isTicket} from '../claims/separation.ts';
import {captionOf, describedStatementsOf, headlineOf, isAssertion, keysOf, type Statement} from '../statements.ts';

/** A sign that one note has been overtaken by the other. It only ranks pairs: it is too loose to propose anything. */
export type Suspicion = {
	/** From 0 to 1. */
	readonly strength: number;
	/** The sentence of each note that gave the sign, in the order that the notes were given. */
	readonly sentences: readonly [Statement, Statement];
};

type Cued = {
	readonly statement: Statement;
	readonly keys: ReadonlySet<string>;
	readonly tickets: ReadonlySet<string>;
	readonly weight: number;
};

const provisional = new RegExp(String.raw`\b${anyOf('provisional')}\b|\[ \]`, 'i');

const changed = wordPattern('changes');

/** Bounds the work on two long notes. */
const maxCued = 40;

/** Looks for a sentence that tells of a change in what the other note is about, or in what it leaves unfinished. */
export function findSuspicion(a: Note, b: Note): Suspicion | undefined {
	const forward = overtakes(b, a);
	const backward = overtakes(a, b);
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

function overtakes(later: Note, earlier: Note): Suspicion | undefined {
	let best: Suspicion | undefined;
	for (const change of changesIn(later)) {
		for (const old of exposedIn(earlier)) {
			const words = countShared(old.keys, change.keys) / Math.sqrt((old.keys.size + 4) * (change.keys.size + 4));
			const tickets = countShared(old.tickets, change.tickets) / Math.max(1, old.tickets.size, change.tickets.size);
			const strength = Math.min(1, words * old.weight + tickets * 0.2);
			if (strength > (best?.strength ?? 0)) best = {strength, sentences: [old.statement, change.statement]};
		}
	}
	return best;
}

const changesIn = memoize((note: Note): Cued[] => cuedBy(changed, note, 1));

/** What a later change could make stale: the note's subject, and less surely anything that it calls unfinished. */
const exposedIn = memoize((note: Note): Cued[] => {
	const subject = headlineOf(note);
	return [
		...(subject ? [cue(subject, [...captionOf(note), ...subject.tokens], 1)] : []),
		...cuedBy(provisional, note, 0.6),
	];
});

function cuedBy(pattern: RegExp, note: Note, weight: number): Cued[] {
	const statements = pattern.test(note.text) ? describedStatementsOf(note, isAssertion) : [];
	return statements
		.filter(({claim}) => pattern.test(claim.text))
		.slice(0, maxCued)
		.map(statement => cue(statement, statement.tokens, weight));
}

function cue(statement: Statement, tokens: readonly Token[], weight: number): Cued {
	return {statement, weight, keys: keysOf(tokens), tickets: keysOf(tokens.filter(isTicket))};
}
