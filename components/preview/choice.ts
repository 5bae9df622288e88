import type {Draft} from '../../source/kb/draft.ts';
import {applyEdits} from '../../source/kb/edits.ts';
import {changesBetween, type FileChange, pathOf} from '../../source/pass/plan.ts';
import type {Choice, Proposal} from '../../source/pass/proposal.ts';
import {type Line, span} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';
import {previewLines} from './diff.ts';
import {quoteLines, reasonLines} from './evidence.ts';
import {mergeLines} from './merge.ts';

/** What one choice does by itself: first the files that it edits, then those whose links follow. */
function changesOf(draft: Draft, {edits}: Choice, now: number): FileChange[] {
	const edited = edits.map(({path}) => path);
	const rankOf = (change: FileChange): number =>
		edited.includes(pathOf(change)) ? edited.indexOf(pathOf(change)) : edited.length;
	return changesBetween(draft, applyEdits(draft, edits, now).draft).sort((a, b) => rankOf(a) - rankOf(b));
}

/** The exact change, after an account of where each sentence went if it is a merge. */
export function choiceLines(draft: Draft, proposal: Proposal, choice: Choice, now: number, width: number): Line[] {
	if (choice.edits.length === 0) return wrap([span('No note changes, and dream remembers the answer.')], width);
	const changes = changesOf(draft, choice, now);
	const target = choice.edits.find(edit => edit.kind === 'delete' && edit.isMerged);
	const merged = target?.kind === 'delete' && changes.find(change => pathOf(change) === target.successor)?.after;
	const sources = proposal.notes.flatMap(origin => draft.byOrigin(origin) ?? []);
	return [
		...(merged ? [...mergeLines(sources, merged, choice.removes, width), []] : []),
		...previewLines(changes, width),
	];
}

/** What is proposed, why, and the change. */
export function proposalLines(draft: Draft, proposal: Proposal, choice: Choice, now: number, width: number): Line[] {
	const {summary, evidence, author, meta} = proposal;
	const quotes = author || meta.quotesEvidence ? evidence : [];
	return [
		...wrap([span(summary, 'strong')], width),
		...reasonLines(proposal, width),
		...quotes.flatMap(quote => quoteLines(quote, width)),
		[],
		...choiceLines(draft, proposal, choice, now, width),
	];
}
