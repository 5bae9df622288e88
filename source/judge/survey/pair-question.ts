import * as z from 'zod/mini';
import {hasUpdateLink} from '../../compare/conflicts/supersession.ts';
import type {Pair, Relation, Side} from '../../compare/pair.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Note} from '../../note/note.ts';
import type {Judge, Question} from '../../pass/question.ts';
import {compareText} from '../../support/collections.ts';
import {findQuote} from '../checks/quotes.ts';
import {defineKind} from '../kinds.ts';
import {documentOf, makeQuestion} from '../make-question.ts';
import {reasonOf} from '../offers.ts';

const pairKind = defineKind({
	name: 'pair',
	task: `Each question names two notes, "a" and "b". How do they relate?
- "conflict": a sentence of each cannot both be true now.
- "superseded": one tells of a change that makes a sentence of the other out of date, such as finished work that the other calls open.
- "duplicate": they record the same thing, so one note would do.
- "related": anything else. This is the usual answer. Different environments, dates, versions or steps of a series do not conflict.
Unless they are only related, quote the sentence of each that shows it, and name the note whose sentence is stale. Go by what the notes say, since the newer file is sometimes the wrong one. For "related", leave the quotes and the reason empty.`,
	answer: {
		relation: z.enum(['related', 'duplicate', 'superseded', 'conflict']),
		quoteA: z.string(),
		quoteB: z.string(),
		stale: z.enum(['neither', 'a', 'b']),
		reason: z.string(),
	},
	perCall: 30,
	besideAudit: 'never',
});

/** What a model found between two notes that are more than related. */
export type PairAnswer = {
	readonly pair: Pair;
	readonly relation: Exclude<Relation, 'related'>;
	readonly sides: readonly [Side, Side];
	readonly stale?: Note;
	readonly reason: string;
};

const pairsPerNote = 3;

/**
 * A question for each pair that rules leave open, most suspect first. Calls go only to each note's first few, but an
 * answer about any pair counts, so none is lost when ranks shift. A model is never asked to overrule a conflict.
 */
export function pairQuestions(draft: Draft, pairs: readonly Pair[], judge: Judge): Question<PairAnswer | undefined>[] {
	const places = new Map<Note, number>();
	const isAmongFirst = (note: Note): boolean => {
		places.set(note, (places.get(note) ?? 0) + 1);
		return (places.get(note) ?? 0) <= pairsPerNote;
	};
	return pairs
		.filter(({disputes, notes}) => disputes.length === 0 && !hasUpdateLink(draft, ...notes))
		.map(pair => {
			const isSuspect = pair.notes.map(isAmongFirst).includes(true);
			return questionOf(draft, pair, !isSuspect, judge);
		});
}

function questionOf(draft: Draft, pair: Pair, isOptional: boolean, judge: Judge): Question<PairAnswer | undefined> {
	// Ordered by content, so that "a" is the same note after either is renamed.
	const [first, second] = pair.notes;
	const isInOrder = compareText(judge.identify(draft, first), judge.identify(draft, second)) <= 0;
	const [a, b] = isInOrder ? [first, second] : [second, first];
	const sideOf = (note: Note, quote: string): Side => ({note, statement: findQuote(note, quote), words: []});
	return makeQuestion(pairKind, {
		subjects: [judge.identify(draft, a), judge.identify(draft, b)],
		notes: pair.notes,
		isOptional,
		show: () => ({documents: {...documentOf(a), ...documentOf(b)}, fields: {a: a.path, b: b.path}}),
		read({relation, quoteA, quoteB, stale, reason}): PairAnswer | undefined {
			if (relation === 'related') return undefined;
			const sides = [sideOf(a, quoteA), sideOf(b, quoteB)] as const;
			return {pair, relation, sides, stale: {a, b, neither: undefined}[stale], reason: reasonOf(reason)};
		},
	});
}
