import {lossChecked} from '../../judge/checks/rejection.ts';
import {readRewrites, spliceRewrites} from '../../judge/checks/rewrites.ts';
import {kinds} from '../../judge/kinds.ts';
import {documentOf, pose} from '../../judge/make-question.ts';
import {hear, type JudgedContext, reasonOf, signed, type Unsigned} from '../../judge/offers.ts';
import {hearRulings} from '../../judge/survey/survey.ts';
import type {Draft} from '../../kb/draft.ts';
import {tidy} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import {isEditable, mayRewrite} from '../../kb/protection.ts';
import type {Note} from '../../note/note.ts';
import {accept, type Offer} from '../../pass/proposal.ts';
import type {Judge, Question} from '../../pass/question.ts';
import {plural} from '../../support/text.ts';

const maxLines = 25;

/** Shorter wordings of long notes, the longest first. */
export async function offerShorter(draft: Draft, {compare, judge, today}: JudgedContext): Promise<Offer[]> {
	if (!draft.kb.layout.trust.compact) return [];
	const isLong = (note: Note): boolean => note.body.split('\n').filter(line => line.trim()).length > maxLines;
	const notes = draft.notes
		.filter(note => isLong(note) && isEditable(note, draft) && !judge.isOwnWriting(draft, note))
		.sort((a, b) => b.body.length - a.body.length);
	const verdicts = await hear(
		notes.map(note => questionOf(draft, note, judge)),
		judge,
	);
	const {disputed} = await compare(draft);
	// Rewording a disputed sentence would make its conflict lapse unanswered.
	const isFree = (note: Note): boolean => !disputed.has(note) && mayRewrite(note, draft, today);
	return signed(verdicts, 'rewording', judge).filter(offer => offer.notes.every(isFree));
}

/** A model's conflict hangs on its quotes, so rules leave the wording of its notes alone until it is settled. */
export async function sparingQuotes(byRules: readonly Offer[], draft: Draft, context: JudgedContext): Promise<Offer[]> {
	const {conflicts, contradictions} = await hearRulings(draft, context);
	const quoted = new Set([...conflicts, ...contradictions].flatMap(({value}) => value.sides.map(({note}) => note)));
	return byRules.filter(({notes}) => !notes.some(note => quoted.has(note)));
}

function questionOf(draft: Draft, note: Note, judge: Judge): Question<Unsigned | undefined> {
	return pose(kinds.shorter, {
		subjects: [judge.identify(draft, note)],
		notes: [note],
		show: () => ({documents: documentOf(note), fields: {note: note.path}}),
		read({rewrites, reason}, setAside): Unsigned | undefined {
			const reworded = readRewrites(note, rewrites, setAside);
			if (reworded.length === 0) return undefined;
			const {splices, removes} = spliceRewrites(note, reworded);
			return {
				notes: [note],
				topic: 'reworded',
				summary: `reword ${plural(removes.length, 'sentence')} as ${reworded.length}`,
				reason: reasonOf(reason),
				evidence: reworded.flatMap(({old}) => old.map(({claim}) => quote(note, claim))),
				choices: [lossChecked(draft, accept('Reword', [tidy(note, splices)], {removes}))],
			};
		},
	});
}
