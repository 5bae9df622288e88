import type {Pair} from '../compare/pair.ts';
import {quote} from '../kb/finding.ts';
import {changesBetween, decidedIn, type FileChange, type Plan} from './plan.ts';

/** The plan as `--json` prints it. Keys may be added, and none may go. */
export function planToJson(plan: Plan, pairs: readonly Pair[]): Record<string, unknown> {
	const {kb, notes} = plan.before;
	return {
		version: 1,
		kb: kb.root,
		layout: kb.layout.name,
		notes: notes.length,
		proposals: decidedIn(plan).map(({proposal: {id, stage, trust, notes, summary, reason, evidence, author}}) => ({
			id,
			stage,
			trust,
			notes,
			summary,
			reason,
			evidence,
			author,
		})),
		pairs: pairs.slice(0, notes.length * 4).map(pairToJson),
		findings: plan.findings,
		changes: changesBetween(plan.before, plan.after).flatMap(changeToJson),
	};
}

function pairToJson({notes, relation, score, suspects}: Pair): Record<string, unknown> {
	const evidence = suspects ? [quote(notes[0], suspects[0].claim), quote(notes[1], suspects[1].claim)] : [];
	return {notes: notes.map(({origin}) => origin), relation, score: Math.round(score * 1000) / 1000, evidence};
}

function changeToJson({before, after}: FileChange): Record<string, unknown>[] {
	if (before && before.path === after?.path) return [{path: before.path, action: 'update'}];
	return [
		...(before ? [{path: before.path, action: 'delete', movedTo: after?.path}] : []),
		...(after ? [{path: after.path, action: 'create', movedFrom: before?.path}] : []),
	];
}
