import type {Correction} from '../../correction/correction.ts';
import {askAudit} from '../../judge/audit/audit.ts';
import {waitingCorrections} from '../../judge/audit/waiting.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Offer} from '../../pass/proposal.ts';
import type {Judge} from '../../pass/question.ts';
import type {JudgedContext, StageResult} from '../../pass/stage.ts';
import type {Day} from '../../support/days.ts';
import {reviewItem} from './review.ts';

/** The waiting corrections whose turn it is. One that changes a line which an earlier one changes has a later turn. */
export async function proposeWaiting(draft: Draft, context: JudgedContext, turn: number): Promise<StageResult> {
	const {judge, today} = context;
	await askAudit(draft, context);
	// A note keeps the id that it is first given, so its other answers outlast its correction.
	for (const note of draft.notes)
		for (const aspect of [undefined, 'listing'] as const) judge.identify(draft, note, aspect);
	const turns = turnsOf(context);
	const known = new Set(turns.flat().map(({fact}) => fact));
	const own = new Set(turns[turn]?.map(({fact}) => fact));
	const due = waitingCorrections(draft, judge).filter(({fact}) => (known.has(fact) ? own.has(fact) : turn === 0));
	const reviewed = (inTurns(draft, due, today)[0] ?? []).map(correction => reviewItem(draft, {correction}, today));
	return {
		offers: reviewed.flatMap(({offer}) => offer ?? []),
		findings: reviewed.flatMap(({finding}) => (finding?.rule === 'question' ? finding : [])),
	};
}

const turnsByJudge = new WeakMap<Judge, Correction[][]>();

/** The turns as the KB was loaded. They are the same at every step of a run. */
function turnsOf({judge, loaded, today}: JudgedContext): Correction[][] {
	const turns = turnsByJudge.get(judge) ?? inTurns(loaded, waitingCorrections(loaded, judge), today);
	turnsByJudge.set(judge, turns);
	return turns;
}

function inTurns(draft: Draft, corrections: readonly Correction[], today: Day): Correction[][] {
	const turns: {readonly lines: Set<string>; readonly corrections: Correction[]}[] = [];
	for (const correction of corrections) {
		const lines = linesOf(draft, reviewItem(draft, {correction}, today).offer);
		const free = turns.find(turn => !lines.some(line => turn.lines.has(line)));
		const turn = free ?? {lines: new Set<string>(), corrections: []};
		if (!free) turns.push(turn);
		turn.corrections.push(correction);
		for (const line of lines) turn.lines.add(line);
	}
	return turns.map(turn => turn.corrections);
}

function linesOf(draft: Draft, offer: Offer | undefined): string[] {
	return (offer?.choices[0].edits ?? []).flatMap(edit => {
		const note = draft.at(edit.path);
		if (!note || edit.kind !== 'splice') return [];
		return edit.splices.flatMap(({from, to}) => {
			const first = note.lineAt(from);
			return Array.from(
				{length: note.lineAt(to) - first + 1},
				(_, offset) => `${note.entry?.file ?? note.path}:${first + offset}`,
			);
		});
	});
}
