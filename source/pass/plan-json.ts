import {type Pair, quoteSuspects} from '../compare/pair.ts';
import {type Evidence, quoteEntry} from '../kb/finding.ts';
import type {Note} from '../note/note.ts';
import {changesBetween, decidedIn, type FileChange, filesOf, type Plan} from './plan.ts';
import type {Proposal} from './proposal.ts';

/** The plan as `--json` prints it. Keys may be added, and none may go. */
export function planToJson(plan: Plan, pairs: readonly Pair[]): Record<string, unknown> {
	const {kb, notes} = plan.before;
	return {
		version: 1,
		kb: kb.root,
		layout: kb.layout.name,
		notes: notes.length,
		proposals: decidedIn(plan).map(({proposal}) => proposalToJson(proposal, plan)),
		pairs: pairs.slice(0, notes.length * 4).map(pairToJson),
		findings: plan.findings,
		changes: changesBetween(plan.before, plan.after).flatMap(changeToJson),
	};
}

function proposalToJson(proposal: Proposal, plan: Plan): Record<string, unknown> {
	const {id, stage, trust, summary, reason, author} = proposal;
	const notes = proposal.notes.flatMap(origin => plan.before.byOrigin(origin) ?? []);
	const evidence = withWholeEntries(notes, proposal.evidence);
	return {id, stage, trust, notes: filesOf(proposal, plan), summary, reason, evidence, author};
}

/** A file's name does not say which of its entries is meant, so each is quoted whole. */
function withWholeEntries(notes: readonly Note[], evidence: readonly Evidence[]): Evidence[] {
	const entries = notes.filter(({entry}) => entry);
	const files = new Set(entries.map(({file}) => file));
	return [...entries.map(quoteEntry), ...evidence.filter(({note}) => !files.has(note))];
}

function pairToJson(pair: Pair): Record<string, unknown> {
	const {notes, relation, score} = pair;
	return {
		notes: notes.map(({file}) => file),
		relation,
		score: Math.round(score * 1000) / 1000,
		evidence: withWholeEntries(notes, quoteSuspects(pair)),
	};
}

function changeToJson({before, after}: FileChange): Record<string, unknown>[] {
	if (before && before.path === after?.path) return [{path: before.path, action: 'update'}];
	return [
		...(before ? [{path: before.path, action: 'delete', movedTo: after?.path}] : []),
		...(after ? [{path: after.path, action: 'create', movedFrom: before?.path}] : []),
	];
}
