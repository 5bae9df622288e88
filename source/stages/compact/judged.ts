import * as z from 'zod/mini';
import {readRewrites, spliceRewrites} from '../../judge/checks/rewrites.ts';
import {defineKind, rewriteList, rewriteRules} from '../../judge/kinds.ts';
import {documentOf, makeQuestion} from '../../judge/make-question.ts';
import {askAndRead, type DraftOffer, offersFrom, reasonOf} from '../../judge/offers.ts';
import type {Draft} from '../../kb/draft.ts';
import {tidy} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import {isEditable, mayRewrite} from '../../kb/protection.ts';
import type {Note} from '../../note/note.ts';
import {accept} from '../../pass/proposal.ts';
import type {Judge, Question} from '../../pass/question.ts';
import {lossChecked} from '../../pass/rejection.ts';
import type {JudgedContext, StageResult} from '../../pass/stage.ts';
import {plural} from '../../support/text.ts';

const shorterKind = defineKind({
	name: 'shorter',
	task: `Each question names a long note, which costs tokens whenever it is recalled. Give the few rewrites that save most, by joining sentences that repeat each other and cutting filler. Give none if the note is already tight. ${rewriteRules}`,
	answer: {rewrites: rewriteList, reason: z.string()},
	perCall: 12,
	besideAudit: 'on request',
});

const maxLines = 25;

/** Shorter wordings of long notes, the longest first. */
export async function propose(draft: Draft, {compare, judge, today}: JudgedContext): Promise<StageResult> {
	if (!draft.kb.layout.trust.compact) return {offers: []};
	const isLong = (note: Note): boolean => note.body.split('\n').filter(line => line.trim()).length > maxLines;
	const notes = draft.noteFiles
		.filter(note => isLong(note) && isEditable(note, draft) && !judge.isWrittenByDream(draft, note))
		.sort((a, b) => b.body.length - a.body.length);
	const answers = await askAndRead(
		notes.map(note => questionOf(draft, note, judge)),
		judge,
	);
	const {disputed} = await compare(draft);
	// Rewording a disputed sentence would make its conflict lapse unanswered.
	const isFree = (note: Note): boolean => !disputed.has(note) && mayRewrite(note, draft, today);
	return {offers: offersFrom(answers, 'rewording', judge).filter(offer => offer.notes.every(isFree))};
}

function questionOf(draft: Draft, note: Note, judge: Judge): Question<DraftOffer | undefined> {
	return makeQuestion(shorterKind, {
		subjects: [judge.identify(draft, note)],
		notes: [note],
		show: () => ({documents: documentOf(note), fields: {note: note.path}}),
		read({rewrites, reason}, reportProblem): DraftOffer | undefined {
			const reworded = readRewrites(note, rewrites, reportProblem);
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
