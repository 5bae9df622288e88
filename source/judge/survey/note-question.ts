import * as z from 'zod/mini';
import type {Side} from '../../compare/pair.ts';
import {descriptionOf, type Statement, statementsOf} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import {rewrite} from '../../kb/edits.ts';
import {tokenize} from '../../language/tokenize.ts';
import type {Note} from '../../note/note.ts';
import {contains, replaceRange} from '../../note/splice.ts';
import {accept, type Choice, removal} from '../../pass/proposal.ts';
import type {Judge, Question} from '../../pass/question.ts';
import {keepValid, Rejection} from '../../pass/rejection.ts';
import {findQuote} from '../checks/quotes.ts';
import {readSummary} from '../checks/wording.ts';
import {defineKind, upTo} from '../kinds.ts';
import {type Listing, listingOf} from '../listings.ts';
import {documentOf, makeQuestion} from '../make-question.ts';
import {reasonOf} from '../offers.ts';

const noteKind = defineKind({
	name: 'note',
	task: `Each question names a note. Does it contradict itself, as when a correction was appended and the old sentence left standing? List each stale sentence with the one that corrects it. A history that is told as history is no contradiction, and most notes have none.
A question may also give the note's "indexLine", which the agent reads at every start. If the note contradicts that line, quote the sentence that does, and write a new line of the same length from the note's own words. A line that is merely incomplete is fine: answer null.`,
	answer: {
		contradictions: upTo(4, z.strictObject({stale: z.string(), current: z.string(), reason: z.string()})),
		indexLine: z.nullable(z.strictObject({quote: z.string(), new: z.string(), reason: z.string()})),
	},
	perCall: 30,
	besideAudit: 'never',
});

/** Two sentences of one note that cannot both be true. The first is the stale one. */
export type Contradiction = {readonly sides: readonly [Side, Side]; readonly reason: string};

/** An index line that its note contradicts, with the sentence that does and the change that mends it. */
type StaleLine = Listing & {readonly proof: Statement; readonly choice: Choice; readonly reason: string};

export type NoteAnswer = {
	readonly note: Note;
	readonly contradictions: readonly Contradiction[];
	readonly staleLine?: StaleLine;
};

/** Whether each note contradicts itself or its index line. Both need the whole note, so they are asked together. */
export function noteQuestions(draft: Draft, judge: Judge): Question<NoteAnswer>[] {
	return draft.noteFiles.map(note => {
		const listing = listingOf(draft, note);
		const sideOf = (quote: string): Side => ({note, statement: findQuote(note, quote), words: []});
		const hook = listing?.entry.hook;
		return makeQuestion(noteKind, {
			subjects: [judge.identify(draft, note, 'listing')],
			notes: [note],
			isOptional: note.claims.length < 2 && (hook === undefined || hook === note.fields.description),
			show: () => ({documents: documentOf(note), fields: {note: note.path, ...(hook && {indexLine: hook})}}),
			read: ({contradictions, indexLine}, reportProblem) => ({
				note,
				contradictions: keepValid(contradictions, reportProblem, ({stale, current, reason}) => {
					const sides = [sideOf(stale), sideOf(current)] as const;
					if (sides[0].statement === sides[1].statement) throw new Rejection('it quotes one sentence twice');
					return {sides, reason: reasonOf(reason)};
				}),
				staleLine: keepValid(indexLine ? [indexLine] : [], reportProblem, line => {
					if (!listing) throw new Rejection(`${note.origin} has no index line`);
					const proof = findQuote(note, line.quote);
					return {...listing, proof, choice: newHook(listing, note, line.new), reason: reasonOf(line.reason)};
				})[0],
			}),
		});
	});
}

function newHook({index, entry}: Listing, note: Note, typed: string): Choice {
	const words = [...statementsOf(note), descriptionOf(note)].flatMap(statement => statement?.tokens ?? []);
	const hook = readSummary(typed, [...words, ...tokenize(entry.hook)], note);
	const from = index.text.indexOf(entry.hook, entry.link.to);
	const range = {from, to: from + entry.hook.length};
	if (hook === entry.hook) throw new Rejection('the new index line is the old one');
	if (!contains(entry, range) || entry.otherLinks.length > 0 || entry.hook.includes('|'))
		throw new Rejection(`the index line of ${note.origin} holds more than a hook`);
	const removes = index.claims.filter(claim => contains(entry, claim)).map(({text}) => removal(index, text));
	const edit = rewrite(index, [replaceRange(range, hook)]);
	return accept(`Change it to "${hook}"`, [edit], {removes, sources: [note.text]});
}
